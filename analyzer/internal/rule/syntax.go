package rule

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/edit"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/flow"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/libcall"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
)

// Fixes work on syntax. These functions find the syntax of what the model describes.

// Spellings returns the expressions by which the source names v.
func Spellings(v *model.Value) (exprs []ast.Expr) {
	for _, use := range v.Uses {
		if !slices.Contains(exprs, use.Node) {
			exprs = append(exprs, use.Node)
		}
	}
	return exprs
}

// Handler returns the code that runs once for call: the loop over its chunk's list, or else that for the chunk.
func Handler(call *model.Call) ast.Node {
	if loop := call.Loop(); loop != nil {
		return loop.Node
	}
	return call.Chunk.Node
}

// Turns returns the loop that opens one stream after another, if the state that move writes outlasts it, or nil.
// A fix that makes the write a true join would bring that mistake out.
func Turns(move *model.Move) *model.Scope {
	stream := model.Opened(move.Call.Value)
	if stream == nil {
		return nil
	}
	turns := stream.Born.Scope.Repeater()
	if turns == nil || turns == move.Call.Chunk || turns.Contains(move.At.Root.Born) {
		return nil
	}
	return turns
}

// Route returns the calls of helpers and closures by which outer comes to node, which runs at p, and then node.
func Route(outer *model.Scope, p model.Point, node ast.Node) []ast.Node {
	route := []ast.Node{node}
	for scope := p.Scope; scope != nil && scope != outer; scope = scope.Parent {
		if scope.Call != nil && scope.Kind == flow.Body {
			route = slices.Insert(route, 0, ast.Node(scope.Call))
		}
	}
	return route
}

// Buffer returns the place that a write of text goes to, or nil: b in b = s, b += s, b = append(b, s) and b.Write(s).
func (c *Check) Buffer(write ast.Node) ast.Expr {
	switch write := write.(type) {
	case *ast.AssignStmt:
		if len(write.Lhs) == 1 {
			return write.Lhs[0]
		}
	case *ast.CallExpr:
		if c.Edit.Name(write) == libcall.Append {
			return c.Buffer(c.Edit.Parent(write))
		}
		if method, ok := write.Fun.(*ast.SelectorExpr); ok && len(write.Args) == 1 {
			return method.X
		}
	}
	return nil
}

// Sources returns the expressions by which the source names the parts of call.
// They may name the very fields that its slot has.
func Sources(fix *edit.Fix, call *model.Call) (exprs []ast.Expr) {
	for _, part := range call.Parts {
		exprs = append(exprs, AtSource(fix, part.Value)...)
	}
	return exprs
}

// AtSource returns the spellings of v that take it from where it came, unlike those that read a copy back from a slot.
func AtSource(fix *edit.Fix, v *model.Value) []ast.Expr {
	var holders []*types.Var
	for step := v; step != nil; step = step.Base {
		holders = append(append(holders, step.Var), step.Names...)
		if step.Pointer != nil {
			holders = append(holders, step.Pointer.Names...)
		}
	}
	return slices.DeleteFunc(Spellings(v), func(expr ast.Expr) bool {
		return fix.Root(expr) != nil && !slices.Contains(holders, fix.Root(expr))
	})
}
