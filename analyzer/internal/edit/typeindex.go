package edit

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"
)

// A typeIndex finds the code that has to do with a type, so that a fix costs no pass over the whole package.
type typeIndex struct {
	nodes     typeutil.Map  // of *typeNode
	shapes    []ast.Expr    // literals without keys, conversions and struct types
	embedders []types.Type  // struct types with an embedded field
	public    []*types.Func // that other packages can call
	wholeUses map[types.Type][]Use
}

// A typeNode has the values of one type, and the types that have it as a part.
type typeNode struct {
	values  []ast.Expr
	holders []*typeNode
}

func (e *Editor) typeIndex() *typeIndex {
	if e.byType != nil {
		return e.byType
	}
	x := &typeIndex{wholeUses: map[types.Type][]Use{}}
	for expr, typed := range e.Info.Types {
		if typed.Type != nil && typed.IsValue() && !e.inTest(expr.Pos()) {
			node := x.node(typed.Type)
			node.values = append(node.values, expr)
		}
		if e.spellsShape(expr) {
			x.shapes = append(x.shapes, expr)
		}
		if _, ok := expr.(*ast.StructType); ok && slices.ContainsFunc(Fields(typed.Type), (*types.Var).Embedded) {
			x.embedders = append(x.embedders, typed.Type)
		}
	}
	for _, object := range e.Info.Defs {
		if function, ok := object.(*types.Func); ok && e.public(function) && !e.inTest(function.Pos()) {
			x.public = append(x.public, function)
		}
	}
	e.byType = x
	return x
}

func (e *Editor) spellsShape(expr ast.Expr) bool {
	switch expr := expr.(type) {
	case *ast.CompositeLit:
		return len(expr.Elts) > 0 && !isPair(expr.Elts[0])
	case *ast.CallExpr:
		return e.Info.Types[expr.Fun].IsType() && len(expr.Args) == 1 && !e.Info.Types[expr.Args[0]].IsNil()
	case *ast.StructType:
		return true
	}
	return false
}

func (x *typeIndex) node(t types.Type) *typeNode {
	node, known := x.nodes.At(t).(*typeNode)
	if !known {
		node = &typeNode{}
		x.nodes.Set(t, node)
		for _, part := range parts(t, Reaches) {
			inner := x.node(part)
			inner.holders = append(inner.holders, node)
		}
	}
	return node
}

// valuesHolding returns the expressions, outside tests, whose value is or has a t.
func (e *Editor) valuesHolding(t types.Type) (values []ast.Expr) {
	if t == nil {
		return nil
	}
	seen := map[*typeNode]bool{}
	for queue := []*typeNode{e.typeIndex().node(t)}; len(queue) > 0; queue = queue[1:] {
		if node := queue[0]; !seen[node] {
			seen[node], values, queue = true, append(values, node.values...), append(queue, node.holders...)
		}
	}
	slices.SortFunc(values, byPosition)
	return values
}
