package flow

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

func (w *walker) test(cond ast.Expr) *Value {
	v := w.eval(cond)
	w.Tests = append(w.Tests, Test{w.now(), v})
	return v
}

func (w *walker) ifStmt(stmt *ast.IfStmt) (jumps bool) {
	w.stmt(stmt.Init)
	cond := w.test(stmt.Cond)
	switch w.decide(cond) {
	case always:
		return w.stmt(stmt.Body)
	case never:
		return w.stmt(stmt.Else)
	}
	w.enter(Fork, stmt)
	arm := func(body ast.Stmt, holds bool) (*Scope, *Fact, bool) {
		scope := w.enter(Branch, body)
		defer w.leave()
		w.assume(cond, holds, stmt.Cond)
		jumps := w.stmt(body)
		return scope, w.facts, jumps
	}
	then, afterThen, thenJumps := arm(stmt.Body, true)
	_, afterElse, elseJumps := arm(stmt.Else, false)
	w.leave()
	switch {
	case thenJumps && elseJumps && then.Exit != nil:
		return w.jump(then.Exit, then.Breaks)
	case thenJumps:
		w.facts = afterElse
	case elseJumps:
		w.facts = afterThen
	}
	return false
}

func (w *walker) switchStmt(stmt *ast.SwitchStmt) (jumps bool) {
	label := w.label
	w.stmt(stmt.Init)
	var tag *Value
	if stmt.Tag != nil {
		tag = w.test(stmt.Tag)
	}
	w.label = label
	sure := w.clauses(stmt, stmt.Body, func(expr ast.Expr) *Value {
		if tag == nil {
			return w.test(expr)
		}
		return w.operation(token.EQL, nil, expr, tag, w.eval(expr))
	}, nil)
	// An arm that is sure to run, and never breaks out, takes the switch with it when it jumps.
	return sure != nil && sure.Exit != nil && sure.Parent.jumped == open && w.jump(sure.Exit, sure.Breaks)
}

func (w *walker) typeSwitch(stmt *ast.TypeSwitchStmt) {
	w.stmt(stmt.Init)
	var operand ast.Expr
	switch assign := stmt.Assign.(type) {
	case *ast.AssignStmt:
		operand = assign.Rhs[0]
	case *ast.ExprStmt:
		operand = assign.X
	}
	value := w.eval(operand)
	w.clauses(stmt, stmt.Body, func(expr ast.Expr) *Value {
		return w.asserted(value, w.info.TypeOf(expr))
	}, func(clause *ast.CaseClause) {
		if v, ok := w.info.Implicits[clause].(*types.Var); ok {
			w.declare(v, value, clause, nil)
		}
	})
}

// A matcher returns the condition under which one expression of a case matches.
type matcher func(ast.Expr) *Value

// clauses walks the cases of a switch, the default last. It returns the arm that is sure to run, if there is one.
func (w *walker) clauses(stmt ast.Stmt, body *ast.BlockStmt, match matcher, begin func(*ast.CaseClause)) *Scope {
	w.enter(Fork, stmt)
	defer w.leave()
	arm := func(clause *ast.CaseClause, cond *Value) *Scope {
		scope := w.enter(Branch, clause)
		defer w.leave()
		if cond != nil {
			w.assume(cond, true, clause.List[0])
		}
		if begin != nil {
			begin(clause)
		}
		for i := slices.Index(body.List, ast.Stmt(clause)); i >= 0 && i < len(body.List); i++ {
			next, _ := body.List[i].(*ast.CaseClause)
			if w.block(next.Body); !fallsThrough(next) {
				break
			}
		}
		return scope
	}
	var otherwise *ast.CaseClause
	forked := false
	for _, clause := range body.List {
		clause, ok := clause.(*ast.CaseClause)
		if !ok || len(clause.List) == 0 {
			otherwise = clause
			continue
		}
		cond := match(clause.List[0])
		for _, expr := range clause.List[1:] {
			cond = w.operation(token.LOR, nil, expr, cond, match(expr))
		}
		if verdict := w.decide(cond); verdict == undecided {
			forked = true
			arm(clause, cond)
			w.assume(cond, false, clause.List[0])
		} else if verdict == always {
			otherwise = clause
			break
		}
	}
	if otherwise == nil {
		return nil
	}
	if last := arm(otherwise, nil); !forked {
		return last
	}
	return nil
}

func (w *walker) selectStmt(stmt *ast.SelectStmt) {
	w.enter(Fork, stmt)
	defer w.leave()
	for _, clause := range stmt.Body.List {
		if clause, ok := clause.(*ast.CommClause); ok {
			w.enter(Branch, clause)
			w.stmt(clause.Comm)
			w.block(clause.Body)
			w.leave()
		}
	}
}

func fallsThrough(clause *ast.CaseClause) bool {
	if len(clause.Body) == 0 {
		return false
	}
	last, ok := clause.Body[len(clause.Body)-1].(*ast.BranchStmt)
	return ok && last.Tok == token.FALLTHROUGH
}
