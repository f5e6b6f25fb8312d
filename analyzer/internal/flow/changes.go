package flow

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
)

// changes knows where the source writes each variable, which a walk learns
// too late for the reads at the top of a loop.
type changes struct {
	info     *types.Info
	scanned  map[*ast.FuncDecl]bool
	written  map[*types.Var][]token.Pos // in source order
	indirect map[*types.Var]bool        // written by a closure, or through a kept pointer
}

func (c *changes) within(v *types.Var, node ast.Node) bool {
	places := c.written[v]
	i, _ := slices.BinarySearch(places, node.Pos())
	return i < len(places) && places[i] < node.End()
}

func (c *changes) scan(decl *ast.FuncDecl) {
	if !c.scanned[decl] {
		c.scanned[decl] = true
		c.scanFunction(decl, decl.Body)
	}
}

func (c *changes) scanFunction(function ast.Node, body *ast.BlockStmt) {
	note := func(target ast.Expr, kept bool) {
		if v := c.variable(target); v != nil {
			c.written[v] = append(c.written[v], target.Pos())
			if kept || v.Pos() < function.Pos() {
				c.indirect[v] = true
			}
		}
	}
	var lent []ast.Expr
	ast.Inspect(body, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncLit:
			c.scanFunction(node, node.Body)
			return false
		case *ast.AssignStmt:
			for _, target := range node.Lhs {
				note(target, false)
			}
		case *ast.IncDecStmt:
			note(node.X, false)
		case *ast.UnaryExpr:
			if node.Op == token.AND {
				note(node.X, !slices.Contains(lent, ast.Expr(node)))
			}
		case *ast.CallExpr:
			lent = node.Args
			if method, ok := node.Fun.(*ast.SelectorExpr); ok && takesAddress(c.info.Selections[method]) {
				note(method.X, false)
			}
		}
		return true
	})
}

// variable returns the variable whose own storage target names, or nil.
func (c *changes) variable(target ast.Expr) *types.Var {
	switch target := ast.Unparen(target).(type) {
	case *ast.Ident:
		v, _ := c.info.Uses[target].(*types.Var)
		return v
	case *ast.SelectorExpr:
		if selection := c.info.Selections[target]; selection != nil && !selection.Indirect() {
			return c.variable(target.X)
		}
	}
	return nil
}

// takesAddress reports whether a method call passes the address of its operand.
func takesAddress(method *types.Selection) bool {
	if method == nil || method.Kind() != types.MethodVal || gotype.Is[*types.Pointer](method.Recv()) {
		return false
	}
	return hasPointerReceiver(method.Obj().(*types.Func))
}

func hasPointerReceiver(method *types.Func) bool {
	receiver := method.Signature().Recv()
	return receiver != nil && gotype.Is[*types.Pointer](receiver.Type())
}
