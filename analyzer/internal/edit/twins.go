package edit

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/libcall"
)

// Twins returns the package's other expressions that may give the same text as expr:
// they call the same helper, or are built around the same constant.
func (e *Editor) Twins(expr ast.Expr) (twins []ast.Expr) {
	var texts []string
	for node := range ast.Preorder(expr) {
		switch node := node.(type) {
		case *ast.BasicLit:
			if node.Kind == token.STRING {
				texts = append(texts, node.Value)
			}
		case *ast.CallExpr:
			if callee := e.Callee(node); callee != nil && node == expr {
				calls, _ := e.callers(callee)
				for _, call := range calls {
					twins = append(twins, call)
				}
			}
		}
	}
	for _, file := range e.files() {
		for cursor := range file.Preorder((*ast.BasicLit)(nil)) {
			if literal := cursor.Node().(*ast.BasicLit); slices.Contains(texts, literal.Value) {
				if text := e.textAround(literal); text != ast.Expr(literal) {
					twins = append(twins, text)
				}
			}
		}
	}
	return slices.DeleteFunc(twins, func(twin ast.Expr) bool { return Contains(expr, twin) })
}

// textAround returns the largest concatenation or formatted text that expr is a part of.
func (e *Editor) textAround(expr ast.Expr) ast.Expr {
	switch outer := e.Parent(expr).(type) {
	case *ast.BinaryExpr:
		if outer.Op == token.ADD {
			return e.textAround(outer)
		}
	case *ast.CallExpr:
		if libcall.Formatters.Has(e.Name(outer)) {
			return e.textAround(outer)
		}
	}
	return expr
}
