package edit

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
)

// A function, in this file, is an *ast.FuncDecl or an *ast.FuncLit.

// Function returns the innermost function around node, or nil.
func (e *Editor) Function(node ast.Node) ast.Node {
	for outer := e.Parent(node); outer != nil; outer = e.Parent(outer) {
		switch outer.(type) {
		case *ast.FuncDecl, *ast.FuncLit:
			return outer
		}
	}
	return nil
}

// Outermost returns the declaration that holds node.
func (e *Editor) Outermost(node ast.Node) ast.Node {
	for e.Parent(e.Parent(node)) != nil {
		node = e.Parent(node)
	}
	return node
}

func (e *Editor) signature(function ast.Node) *types.Signature {
	var t types.Type
	switch function := function.(type) {
	case *ast.FuncDecl:
		t = e.Info.TypeOf(function.Name)
	case *ast.FuncLit:
		t = e.Info.TypeOf(function)
	}
	signature, _ := t.(*types.Signature)
	return signature
}

// definition returns the function that object stands for: its declaration, or the one literal that a local is given.
func (e *Editor) definition(object types.Object) ast.Node {
	var given []ast.Node
	switch object := object.(type) {
	case *types.Func:
		for _, name := range e.mentionsOf(object) {
			if name.Pos() != object.Pos() {
				continue
			}
			if decl, ok := e.Parent(name).(*ast.FuncDecl); ok && decl.Body != nil {
				return decl
			}
		}
	case *types.Var:
		if object.Kind() != types.LocalVar || !gotype.Is[*types.Signature](object.Type()) {
			return nil
		}
		for _, name := range e.mentionsOf(object) {
			if value := e.assigned(name); value != nil {
				given = append(given, value)
			}
		}
	}
	if len(given) == 1 {
		if literal, ok := given[0].(*ast.FuncLit); ok {
			return literal
		}
	}
	return nil
}

// assigned returns the value that its statement gives target, or nil.
func (e *Editor) assigned(target ast.Expr) ast.Expr {
	targets, values := sides(e.Parent(target))
	if i := slices.Index(targets, target); i >= 0 && len(values) > 0 {
		return values[min(i, len(values)-1)]
	}
	return nil
}

// sides returns the two sides of an assignment or a declaration.
func sides(node ast.Node) (targets, values []ast.Expr) {
	switch node := node.(type) {
	case *ast.AssignStmt:
		return node.Lhs, node.Rhs
	case *ast.ValueSpec:
		for _, name := range node.Names {
			targets = append(targets, name)
		}
		return targets, node.Values
	}
	return nil, nil
}

// nameOf returns the object that stands for function, or nil for a literal that is used on the spot.
func (e *Editor) nameOf(function ast.Node) types.Object {
	if decl, ok := function.(*ast.FuncDecl); ok {
		return e.Object(decl.Name)
	}
	targets, _ := sides(e.Parent(function))
	for _, target := range targets {
		if name, ok := target.(*ast.Ident); ok && e.definition(e.Object(name)) == function {
			return e.Object(name)
		}
	}
	return nil
}

// Callee returns the package's function that call runs, or nil.
func (e *Editor) Callee(call *ast.CallExpr) ast.Node {
	if literal, ok := ast.Unparen(call.Fun).(*ast.FuncLit); ok {
		return literal
	}
	return e.definition(typeutil.Callee(e.Info, call))
}

// callers returns the calls of function, and whether there may be others out of sight.
func (e *Editor) callers(function ast.Node) (calls []*ast.CallExpr, open bool) {
	object := e.nameOf(function)
	if object == nil {
		if call, ok := e.Parent(function).(*ast.CallExpr); ok && call.Fun == function {
			return []*ast.CallExpr{call}, false
		}
		return nil, true
	}
	for _, name := range e.mentionsOf(object) {
		if call := e.callBy(name); call != nil {
			calls = append(calls, call)
		} else if name.Pos() != object.Pos() && e.assigned(name) == nil {
			open = true // it is used as a value
		}
	}
	if _, declared := function.(*ast.FuncDecl); declared {
		open = open || e.public(object) || e.abstract[object.Name()] || e.excludedMention(object.Name())
	}
	return calls, open
}

// callBy returns the call whose function is name, or nil.
func (e *Editor) callBy(name *ast.Ident) *ast.CallExpr {
	for node := ast.Node(name); ; node = e.Parent(node) {
		switch parent := e.Parent(node).(type) {
		case *ast.CallExpr:
			if parent.Fun == node {
				return parent
			}
			return nil
		case *ast.SelectorExpr, *ast.ParenExpr, *ast.IndexExpr, *ast.IndexListExpr:
		default:
			return nil
		}
	}
}

// OnlyFrom spoils the fix unless node runs for scope alone: it is in the function of scope, or in
// a helper whose one call is. An edit there then changes nothing for another caller.
func (f *Fix) OnlyFrom(scope, node ast.Node) {
	var seen []ast.Node
	for function := f.Function(node); function != nil && !Contains(function, scope); function = f.Function(node) {
		node = function
		if f.nameOf(function) == nil {
			continue
		}
		calls, open := f.callers(function)
		if !f.Require(!open && len(calls) == 1 && !slices.Contains(seen, function)) {
			return
		}
		node, seen = calls[0], append(seen, function)
	}
}

// OnlyFor is OnlyFrom for an edit that is right for value wherever it comes from, unless it is a
// bare parameter, which another caller may give another meaning.
func (f *Fix) OnlyFor(scope ast.Node, value ast.Expr) {
	for _, v := range f.Variables(value) {
		if v.Kind() == types.ParamVar &&
			(gotype.Is[*types.Basic](gotype.Pointee(v.Type())) || gotype.IsBytes(v.Type())) {
			f.OnlyFrom(scope, value)
		}
	}
}
