package replay

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/edit"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

// A gap is the code between two writes of one piece to a buffer. The first write can go if the
// gap does not read the buffer, and always leads to the second.
type gap struct {
	*edit.Fix
	first, second []ast.Node  // the routes to the writes
	reached       model.Point // of the second write
	buffer        ast.Expr
	piece         *model.Value
}

// account spoils the fix unless the first write can go. filing, if not nil, puts the slot in its table.
func (g gap) account(filing ast.Node) {
	if !g.Require(g.buffer != nil) {
		return
	}
	ahead := edit.Between(g.Outermost(g.first[0]), g.first[0].End(), g.second[0].Pos())
	for _, site := range g.second[1:] {
		ahead = append(ahead, edit.Between(g.Function(site), token.NoPos, site.Pos())...)
	}
	g.Require(!slices.ContainsFunc(ahead, g.mayLeave) && !slices.ContainsFunc(g.second, g.isConditional))

	nodes := slices.DeleteFunc(ahead, func(node ast.Node) bool {
		callee, _ := node.(ast.Expr)
		return gotype.Is[*types.Signature](g.Info.TypeOf(callee))
	})
	for _, site := range g.first[1:] {
		nodes = append(nodes, edit.Between(g.Function(site), site.End(), g.Function(site).End())...)
	}
	// The slot may be passed on by the very statement that makes it.
	if literal := edit.Enclosing[*ast.CompositeLit](g.Fix, g.first[len(g.first)-1]); literal != nil {
		nodes = append(nodes, literal)
	}
	g.Account(g.reads(g.Reach(nodes...)), func(use edit.Use) bool { return g.ignoresText(use, filing) })
}

// reads yields the uses, in a region, of the buffer and of anything that holds it.
func (g gap) reads(region edit.Region) func(func(edit.Use) bool) {
	target, holder := g.Target(g.buffer), g.Info.TypeOf(g.buffer)
	if field, ok := g.Bare(g.buffer).(*ast.SelectorExpr); ok {
		holder = gotype.Pointee(g.Info.TypeOf(field.X))
	} else if gotype.IsText(holder) {
		holder = nil
	}
	sources := rule.AtSource(g.Fix, g.piece)
	// The fragment may be of the slot's own type.
	isFragment := func(expr ast.Expr) bool {
		hasRoot := func(source ast.Expr) bool { return g.Root(source) == g.Root(expr) }
		return g.Root(expr) != nil && g.Root(expr) != g.Root(g.buffer) && slices.ContainsFunc(sources, hasRoot)
	}
	return func(yield func(edit.Use) bool) {
		for _, node := range region.Nodes {
			expr, _ := node.(ast.Expr)
			if expr == nil || !g.Info.Types[expr].IsValue() || g.Bare(expr) != expr || isFragment(expr) {
				continue
			}
			isBuffer := target != nil && g.Target(expr) == target
			if (isBuffer || edit.Holds(g.Info.TypeOf(expr), holder, edit.Reaches)) && !yield(g.UseOf(expr)) {
				return
			}
		}
	}
}

// ignoresText reports whether a use of the buffer or of its slot is the same whatever text the buffer has.
func (g gap) ignoresText(use edit.Use, filing ast.Node) bool {
	t := g.Info.TypeOf(use.Expr)
	if _, dropped := use.In.(*ast.ExprStmt); dropped || use.Kind == edit.Written || g.TestsNil(use) {
		return true
	}
	if stmt, _ := g.Statement(g.second[len(g.second)-1]); edit.Contains(stmt, use.Expr) {
		return true
	}
	if g.Target(use.Expr) == g.Target(g.buffer) && types.Identical(t, g.Info.TypeOf(g.buffer)) {
		return false
	}
	if use.Kind != edit.Copied {
		// A method of the package is in the region; any other may read the text.
		member, _ := use.In.(*ast.SelectorExpr)
		return use.Is(edit.Subscripted, edit.Measured, edit.Ranged) || member != nil && g.knows(member)
	}
	// A copy of a struct would keep the text as it is now.
	return !gotype.Is[*types.Struct](t) || g.files(use, filing)
}

func (g gap) knows(member *ast.SelectorExpr) bool {
	object := g.Object(member.Sel)
	_, field := object.(*types.Var)
	return field || object != nil && g.Local(object)
}

// files reports whether a copy of a slot is on its way into the table, or out of it to be extended.
func (g gap) files(use edit.Use, filing ast.Node) bool {
	switch in := use.In.(type) {
	case *ast.ReturnStmt, *ast.KeyValueExpr:
		return true
	case *ast.AssignStmt:
		return g.Root(in.Lhs[0]) == g.Root(g.buffer) || filing != nil && edit.Contains(in, filing)
	}
	return filing != nil && edit.Contains(filing, use.Expr)
}

// mayLeave reports whether node may jump past the second write while there is text to write.
func (g gap) mayLeave(node ast.Node) (leaves bool) {
	ast.PreorderStack(node, nil, func(inner ast.Node, stack []ast.Node) bool {
		switch inner := inner.(type) {
		case *ast.FuncLit:
			return false
		case *ast.IfStmt:
			return inner.Else != nil || !g.testsPresence(inner.Cond)
		case *ast.ReturnStmt:
			leaves = true
		case *ast.BranchStmt:
			inLoop := slices.ContainsFunc(stack, func(outer ast.Node) bool { return edit.Body(outer) != nil })
			leaves = leaves || inner.Tok != token.FALLTHROUGH && (inner.Label != nil || !inLoop)
		}
		return true
	})
	return leaves
}

// isConditional reports whether a site on the way to the second write is under a condition that the first is not under.
func (g gap) isConditional(site ast.Node) bool {
	function := g.Function(site)
	for outer := g.Parent(site); outer != function && !edit.Contains(outer, g.first[0]); outer = g.Parent(outer) {
		switch outer := outer.(type) {
		case *ast.IfStmt:
			if !g.testsPresence(outer.Cond) {
				return true
			}
		case *ast.CaseClause:
			if !edit.Contains(g.Parent(outer), g.first[0]) { // otherwise the first falls through to it
				return true
			}
		case *ast.CommClause, *ast.ForStmt, *ast.RangeStmt:
			return true
		}
	}
	return false
}

// testsPresence reports whether cond lets the second write run whenever there is a piece, a slot and no error.
func (g gap) testsPresence(cond ast.Expr) bool {
	return g.reached.LearntOnly(cond, func(fact *model.Fact) bool {
		return fact.Exists != nil || fact.Filled == g.piece || fact.Lacks != nil && gotype.IsError(fact.Lacks.Type)
	})
}
