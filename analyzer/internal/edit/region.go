package edit

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/libcall"
)

// A Region is the code that may run when some nodes do: themselves, and the helpers and closures that they name.
type Region struct {
	Nodes []ast.Node
	has   map[ast.Node]bool
}

// Has reports whether node is in the region.
func (r Region) Has(node ast.Node) bool { return r.has[node] }

// Reach returns the region of nodes. A closure belongs where it is called, not where it is defined.
func (e *Editor) Reach(nodes ...ast.Node) Region {
	r := Region{has: map[ast.Node]bool{}}
	for queue := slices.Clone(nodes); len(queue) > 0; queue = queue[1:] {
		if queue[0] == nil {
			continue
		}
		ast.Inspect(queue[0], func(node ast.Node) bool {
			if node == nil || r.has[node] {
				return false
			}
			switch node := node.(type) {
			case *ast.FuncLit:
				if node != queue[0] && e.nameOf(node) != nil {
					return false
				}
			case *ast.Ident:
				if function := e.definition(e.Object(node)); function != nil && e.assigned(node) == nil {
					queue = append(queue, function)
				}
			}
			r.has[node], r.Nodes = true, append(r.Nodes, node)
			return true
		})
	}
	return r
}

// CallsBack reports whether the region calls a function value or an interface's method, which may run any code.
func (e *Editor) CallsBack(r Region) bool {
	return slices.ContainsFunc(r.Nodes, func(node ast.Node) bool {
		call, ok := node.(*ast.CallExpr)
		if !ok || e.Callee(call) != nil || e.Info.Types[call.Fun].IsType() || e.Info.Types[call.Fun].IsBuiltin() {
			return false
		}
		callee, _ := typeutil.Callee(e.Info, call).(*types.Func)
		return callee == nil || isAbstract(callee) && callee.Pkg() != nil && !libcall.IsContextMethod(callee)
	})
}

// Between returns the outermost nodes of root that stand after from and before to, less the
// branches that are skipped when from runs.
func Between(root ast.Node, from, to token.Pos) (nodes []ast.Node) {
	skipped := map[ast.Node]bool{}
	ast.Inspect(root, func(node ast.Node) bool {
		if node == nil || skipped[node] || node.End() <= from || to <= node.Pos() {
			return false
		}
		if from <= node.Pos() && node.End() <= to {
			nodes = append(nodes, node)
			return false
		}
		if test, ok := node.(*ast.IfStmt); ok && test.Body.Pos() < from && from < test.Body.End() {
			skipped[test.Else] = true
		}
		return true
	})
	return nodes
}

// Variables returns the variables that node names, fields aside.
func (e *Editor) Variables(node ast.Node) (variables []*types.Var) {
	for inner := range ast.Preorder(node) {
		if name, ok := inner.(*ast.Ident); ok {
			if v, ok := e.Object(name).(*types.Var); ok && !v.IsField() {
				variables = append(variables, v)
			}
		}
	}
	return variables
}

// Names reports whether node names v.
func (e *Editor) Names(node ast.Node, v *types.Var) bool {
	return slices.ContainsFunc(e.mentionsOf(v), func(name *ast.Ident) bool { return Contains(node, name) })
}

// Same reports whether two expressions are written alike, and of the same variables.
func (e *Editor) Same(a, b ast.Node) bool {
	x, _ := a.(ast.Expr)
	y, _ := b.(ast.Expr)
	return x != nil && y != nil && types.ExprString(x) == types.ExprString(y) &&
		slices.Equal(e.Variables(x), e.Variables(y))
}

// Root returns the variable at which a chain of selectors and subscripts starts, or nil.
func (e *Editor) Root(expr ast.Expr) *types.Var {
	for {
		switch outer := e.Bare(expr).(type) {
		case *ast.Ident:
			v, _ := e.Object(outer).(*types.Var)
			return v
		case *ast.SelectorExpr:
			expr = outer.X
		case *ast.IndexExpr:
			expr = outer.X
		case *ast.SliceExpr:
			expr = outer.X
		default:
			return nil
		}
	}
}

// Bare returns expr without the parentheses, conversions and pointer operations around it.
func (e *Editor) Bare(expr ast.Expr) ast.Expr {
	for inner := e.wrapped(expr); inner != nil; inner = e.wrapped(expr) {
		expr = inner
	}
	return expr
}

// wrapped returns the operand whose value node passes on, or nil.
func (e *Editor) wrapped(node ast.Node) ast.Expr {
	switch node := node.(type) {
	case *ast.ParenExpr:
		return node.X
	case *ast.StarExpr:
		return node.X
	case *ast.UnaryExpr:
		if node.Op == token.AND {
			return node.X
		}
	case *ast.CallExpr:
		if len(node.Args) == 1 && (e.Info.Types[node.Fun].IsType() || e.pointsTo(node)) {
			return node.Args[0]
		}
	}
	return nil
}

// pointsTo reports whether call is a pure helper that takes a number or a string and returns a pointer to one.
func (e *Editor) pointsTo(call *ast.CallExpr) bool {
	result, argument := e.Info.TypeOf(call), e.Info.TypeOf(call.Args[0])
	if !gotype.Is[*types.Pointer](result) || !gotype.Is[*types.Basic](argument) ||
		!types.Identical(gotype.Pointee(result), argument) {
		return false
	}
	decl, ok := e.Callee(call).(*ast.FuncDecl)
	return !ok || len(decl.Body.List) == 1
}

// Changed returns the places that the region assigns, steps or empties, and the builders that it writes.
func (e *Editor) Changed(r Region) (places []ast.Expr) {
	for _, node := range r.Nodes {
		switch node := node.(type) {
		case *ast.AssignStmt:
			places = append(places, node.Lhs...)
		case *ast.IncDecStmt:
			places = append(places, node.X)
		case *ast.CallExpr:
			if name := e.Name(node); (name == libcall.Delete || name == libcall.Clear) && len(node.Args) > 0 {
				places = append(places, node.Args[0])
			}
			if method, ok := node.Fun.(*ast.SelectorExpr); ok && gotype.IsBuilder(e.Info.TypeOf(method.X)) &&
				!e.pureCall(node) {
				places = append(places, method.X)
			}
		}
	}
	return places
}
