package flow

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/libcall"
)

func (w *walker) position(loop *Scope, over *Value) *Value {
	loop.Over = over
	loop.Position = w.fresh(Position, nil, loop.Node)
	loop.Position.Loop = loop
	return loop.Position
}

func (w *walker) forStmt(stmt *ast.ForStmt) {
	label := w.label
	counter, bound := w.counter(stmt)
	var over *Value
	if counter != nil {
		over = w.eval(bound)
	} else {
		w.stmt(stmt.Init)
	}
	w.label = label
	loop := w.enter(Loop, stmt)
	defer w.leave()
	if counter != nil {
		position := w.position(loop, over)
		position.Names = append(position.Names, counter)
		w.variables[counter] = binding{position, true}
		w.iteration(loop, stmt.Body)
		return
	}
	// "for v := next(); …; v = next()" takes a value before every pass.
	post := stmt.Post
	if pull, ok := post.(*ast.AssignStmt); ok && len(pull.Rhs) == 1 && pull.Tok == token.ASSIGN {
		if _, calls := pull.Rhs[0].(*ast.CallExpr); calls {
			w.stmt(post)
			post = nil
		}
	}
	if stmt.Cond != nil {
		w.assume(w.test(stmt.Cond), true, stmt.Cond)
	}
	w.iteration(loop, stmt.Body)
	w.stmt(post)
}

// counter recognises "for i := 0; i < bound; i++" where nothing else writes i.
func (w *walker) counter(stmt *ast.ForStmt) (counter *types.Var, bound ast.Expr) {
	init, _ := stmt.Init.(*ast.AssignStmt)
	cond, _ := stmt.Cond.(*ast.BinaryExpr)
	post, _ := stmt.Post.(*ast.IncDecStmt)
	if init == nil || cond == nil || post == nil || len(init.Lhs) != 1 {
		return nil, nil
	}
	name, _ := init.Lhs[0].(*ast.Ident)
	counter, _ = w.info.Defs[name].(*types.Var)
	start := w.info.Types[init.Rhs[0]].Value
	fromZero := counter != nil && start != nil && start.ExactString() == "0"
	upToBound := cond.Op == token.LSS && w.changes.variable(cond.X) == counter
	byOne := post.Tok == token.INC && w.changes.variable(post.X) == counter
	if fromZero && upToBound && byOne && !w.changes.within(counter, stmt.Body) {
		return counter, cond.Y
	}
	return nil, nil
}

func (w *walker) rangeStmt(stmt *ast.RangeStmt) {
	label := w.label
	over, typ := w.eval(stmt.X), w.info.TypeOf(stmt.X)
	// These iterators give what a range over their argument gives.
	view := over.Does
	if view == libcall.Entries || view == libcall.Keys || view == libcall.Values {
		over, typ = over.Args[0], over.Args[0].Type
	}
	w.label = label
	loop := w.enter(Loop, stmt)
	defer w.leave()
	key := w.position(loop, over)
	var value *Value
	switch {
	case gotype.Is[*types.Chan](typ), gotype.Is[*types.Signature](typ):
		key, value = w.received(over, stmt.Key), w.received(over, stmt.Value)
	case gotype.IsBasic(typ, types.IsInteger):
	case view == libcall.Values:
		key = w.elem(over, key, gotype.ElemOf(typ))
	default:
		value = w.elem(over, key, gotype.ElemOf(typ))
	}
	w.bind(stmt.Key, key, stmt, nil)
	w.bind(stmt.Value, value, stmt, nil)
	w.iteration(loop, stmt.Body)
}

func (w *walker) received(from *Value, expr ast.Expr) *Value {
	if expr == nil {
		return nil
	}
	v := w.fresh(Result, w.info.TypeOf(expr), expr)
	v.Op, v.Base = token.ARROW, from
	return v
}

func (w *walker) iteration(loop *Scope, body *ast.BlockStmt) {
	if !w.block(body.List) {
		loop.Again = append(loop.Again, w.now())
	}
}

// forEach walks a library's loop, which calls visit with each element of list, after its key if keyed.
func (w *walker) forEach(call *ast.CallExpr, list, visit *Value, keyed bool) (loop *Scope, results []*Value) {
	if visit.closure == nil {
		return nil, nil
	}
	body, ok := w.body(visit.closure, []*Value{list})
	if !ok {
		return nil, nil
	}
	loop = w.enter(Loop, call)
	defer w.leave()
	key := w.position(loop, list)
	args := []*Value{key, w.elem(list, key, gotype.ElemOf(list.Type))}
	if !keyed {
		args = args[1:]
	}
	results = w.run(Body, body, call, visit.closure.bind(args))
	for _, verdict := range results {
		w.Tests = append(w.Tests, Test{w.now(), verdict})
	}
	return loop, results
}
