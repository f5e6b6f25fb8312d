package flow

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
)

// evalAll evaluates the right-hand side of an assignment to n targets.
func (w *walker) evalAll(exprs []ast.Expr, n int) []*Value {
	var values []*Value
	if len(exprs) == 1 && n > 1 {
		switch expr := ast.Unparen(exprs[0]).(type) {
		case *ast.CallExpr:
			values = w.call(expr)
		case *ast.TypeAssertExpr:
			v := w.eval(expr)
			values = []*Value{v, w.asserted(v, w.info.TypeOf(expr.Type))}
		default:
			v := w.eval(expr)
			values = []*Value{v, w.asserted(v, nil)}
		}
	} else {
		for _, expr := range exprs {
			values = append(values, w.eval(expr))
		}
	}
	for len(values) < n {
		values = append(values, w.fresh(Input, nil, nil))
	}
	return values[:n]
}

func (w *walker) eval(expr ast.Expr) *Value {
	if name, ok := expr.(*ast.Ident); ok {
		return w.ident(name)
	}
	known := w.info.Types[expr]
	if known.Value != nil {
		return &Value{Kind: Const, Const: known.Value, Type: known.Type, Node: expr}
	}
	switch expr := expr.(type) {
	case *ast.ParenExpr:
		return w.eval(expr.X)
	case *ast.TypeAssertExpr:
		return w.eval(expr.X)
	case *ast.SelectorExpr:
		if fn, receiver := w.callee(expr); fn != nil {
			return w.closure(expr, &closure{declared: fn, receiver: receiver})
		}
		return w.read(w.place(expr), expr)
	case *ast.IndexExpr, *ast.StarExpr:
		return w.read(w.place(expr), expr)
	case *ast.SliceExpr:
		whole := w.eval(expr.X)
		if expr.High != nil && w.eval(expr.High).IsZero() {
			return w.fresh(Object, known.Type, expr)
		}
		return w.operation(token.COLON, known.Type, expr, whole)
	case *ast.UnaryExpr:
		switch expr.Op {
		case token.AND:
			return w.address(w.place(expr.X))
		case token.ARROW:
			return w.received(w.eval(expr.X), expr)
		}
		return w.operation(expr.Op, known.Type, expr, w.eval(expr.X))
	case *ast.BinaryExpr:
		left, before := w.eval(expr.X), w.facts
		if expr.Op == token.LAND || expr.Op == token.LOR {
			w.assume(left, expr.Op == token.LAND, expr.X)
		}
		right := w.eval(expr.Y)
		w.facts = before
		return w.operation(expr.Op, known.Type, expr, left, right)
	case *ast.CompositeLit:
		return w.literal(expr, known.Type)
	case *ast.FuncLit:
		v := w.closure(expr, &closure{literal: expr})
		w.frame().closures = append(w.frame().closures, v)
		return v
	case *ast.CallExpr:
		if results := w.call(expr); len(results) > 0 {
			return results[0]
		}
	}
	return w.fresh(Input, known.Type, expr)
}

func (w *walker) ident(name *ast.Ident) *Value {
	switch object := w.info.Uses[name].(type) {
	case *types.Const:
		return &Value{Kind: Const, Const: object.Val(), Type: object.Type(), Node: name}
	case *types.Nil:
		return &Value{Kind: Const, Node: name}
	case *types.Func:
		return w.closure(name, &closure{declared: object})
	case *types.Var:
		return w.content(object)
	}
	return w.fresh(Input, nil, name)
}

// content returns what a variable holds now.
func (w *walker) content(v *types.Var) *Value {
	bound := w.variable(v)
	if bound.fixed {
		return bound.value
	}
	return w.Load(bound.value, w.now())
}

func (w *walker) variable(v *types.Var) binding {
	bound, ok := w.variables[v]
	if !ok {
		bound.value = &Value{Kind: Input, Type: v.Type(), Var: v}
		w.variables[v] = bound
	}
	return bound
}

func (w *walker) closure(node ast.Node, fn *closure) *Value {
	v := w.fresh(Closure, nil, node)
	v.closure, fn.pos = fn, node.Pos()
	return v
}

func (w *walker) operation(op token.Token, typ types.Type, node ast.Node, args ...*Value) *Value {
	v := w.fresh(Operation, typ, node)
	v.Op, v.Args, v.verdict = op, args, w.settle(op, args)
	return v
}

// place evaluates expr as storage, without reading it.
func (w *walker) place(expr ast.Expr) *Value {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.Ident:
		if v, ok := w.info.Uses[expr].(*types.Var); ok {
			return w.variable(v).value
		}
	case *ast.SelectorExpr:
		selection := w.info.Selections[expr]
		if selection == nil {
			if w.isUntyped(expr) {
				return w.used(w.member(w.eval(expr.X), expr.Sel.Name), expr, nil)
			}
			return w.place(expr.Sel)
		}
		if gotype.IsDocument(selection.Recv()) {
			return w.eval(expr.X)
		}
		if selection.Kind() == types.FieldVal {
			field, _ := w.selected(expr.X, selection.Recv(), selection.Index())
			return w.used(field, expr, nil)
		}
	case *ast.StarExpr:
		pointer := w.eval(expr.X)
		if pointer.Kind == Choice {
			return w.Deref(pointer) // it is not known which one is followed
		}
		return w.used(w.Deref(pointer), expr, nil)
	case *ast.IndexExpr:
		typ := w.info.TypeOf(expr.X)
		if gotype.Is[*types.Signature](typ) {
			return w.eval(expr.X)
		}
		container, key := w.eval(expr.X), w.eval(expr.Index)
		if key.Text() != "" {
			return w.used(w.member(container, key.Text()), expr, nil)
		}
		return w.used(w.elem(container, key, gotype.ElemOf(typ)), expr, key)
	default:
		return w.eval(expr)
	}
	return w.fresh(Result, nil, expr) // its type is missing; a write to it lands nowhere
}

// isUntyped reports whether expr selects from a value whose type is missing. Its name is then all that is known,
// as in a generic map.
func (w *walker) isUntyped(expr *ast.SelectorExpr) bool {
	if w.info.Uses[expr.Sel] != nil {
		return false
	}
	name, _ := expr.X.(*ast.Ident)
	_, qualified := w.info.Uses[name].(*types.PkgName)
	return !qualified && gotype.IsMissing(w.info.TypeOf(expr.X))
}

// selected follows field numbers from operand. With none it gives the operand's own place.
func (w *walker) selected(operand ast.Expr, typ types.Type, fields []int) (*Value, types.Type) {
	v := w.place(operand)
	for _, i := range fields {
		if gotype.StructOf(typ) == nil {
			return w.fresh(Input, nil, operand), nil
		}
		if gotype.Is[*types.Pointer](typ) {
			v = w.Load(v, w.now())
		}
		v, typ = w.Field(v, typ, i), gotype.StructOf(typ).Field(i).Type()
	}
	return v, typ
}

// read loads a place that expr names. The use counts for the path that the content came from.
func (w *walker) read(place *Value, expr ast.Expr) *Value {
	held := w.Load(place, w.now())
	if held == place || place.Kind == Choice || len(place.Uses) == 0 {
		return held
	}
	use := place.Uses[len(place.Uses)-1]
	if use.Node != expr {
		return held
	}
	place.Uses = place.Uses[:len(place.Uses)-1]
	for _, option := range held.Options() {
		if option.IsPath() {
			option.Uses = append(option.Uses, use)
		}
	}
	return held
}

func (w *walker) used(place *Value, expr ast.Expr, key *Value) *Value {
	at := w.now()
	for _, option := range place.Options() {
		option.Uses = append(option.Uses, Use{at, expr, key})
	}
	return place
}

func (w *walker) literal(expr *ast.CompositeLit, typ types.Type) *Value {
	object := w.fresh(Object, gotype.Pointee(typ), expr)
	fields := gotype.StructOf(typ)
	for i, element := range expr.Elts {
		var key ast.Expr
		valueExpr := element
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			key, valueExpr = pair.Key, pair.Value
		}
		value := w.eval(valueExpr)
		switch name, _ := key.(*ast.Ident); {
		case name != nil && gotype.IsMissing(typ):
			w.store(Set, w.member(object, name.Name), value, element, valueExpr)
		case fields != nil:
			if i = fieldNumber(fields, key, i); i >= 0 {
				w.store(Set, w.Field(object, object.Type, i), value, element, valueExpr)
			}
		case key == nil:
			w.store(Push, w.End(object), value, element, valueExpr)
		case !gotype.Is[*types.Map](typ):
			w.record(&Call{Node: element, Args: []*Value{value}})
		default:
			place := w.eval(key)
			if place.Text() != "" {
				place = w.member(object, place.Text())
			} else {
				place = w.elem(object, place, gotype.ElemOf(typ))
			}
			w.store(Set, place, value, element, valueExpr)
		}
	}
	if gotype.Is[*types.Pointer](typ) {
		return w.address(object)
	}
	return object
}

// fieldNumber returns the field that a literal's element i sets, or -1.
func fieldNumber(fields *types.Struct, key ast.Expr, i int) int {
	name, _ := key.(*ast.Ident)
	for n := range fields.NumFields() {
		if key == nil && n == i || name != nil && fields.Field(n).Name() == name.Name {
			return n
		}
	}
	return -1
}
