package mend

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/edit"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
)

const flushTitle = `Give out the calls on the finish reason "stop" too`

// flushOnStop takes "stop" for "tool_calls" when calls are waiting. Other
// reasons are left alone: after "length", the last call may be cut short.
func (m *mender) flushOnStop() (fixes []*edit.Fix) {
	if !m.shownBy("finish-stop") {
		return nil
	}
	for _, reason := range nodes[ast.Expr](m) {
		if test, ok := m.Parent(reason).(*ast.BinaryExpr); ok && test.Op == token.NEQ && m.text(reason) == "stop" {
			fixes = append(fixes, m.allowStop(test))
		}
		if m.text(reason) != "tool_calls" {
			continue
		}
		switch parent := m.Parent(reason).(type) {
		case *ast.BinaryExpr:
			fixes = append(fixes, m.widenTest(parent, reason, false), m.widenTest(parent, reason, true))
		case *ast.CaseClause:
			fixes = append(fixes, m.widenCase(parent, reason)...)
		}
	}
	return fixes
}

// allowStop drops a term that shuts out "stop", from a test that also asks whether calls are waiting.
func (m *mender) allowStop(term *ast.BinaryExpr) *edit.Fix {
	if chain, ok := m.Parent(term).(*ast.BinaryExpr); !ok || chain.Op != token.LAND {
		return nil
	}
	fix := m.newFix(flushTitle)
	m.dropTerm(fix, term)
	return fix
}

// widenTest adds "stop" to a test. With empty, the flush also empties its table, so that a second reason finds none.
//
//	if reason == "tool_calls" || reason == "stop" && len(calls) > 0 {
func (m *mender) widenTest(test *ast.BinaryExpr, reason ast.Expr, empty bool) *edit.Fix {
	fix := m.newFix(flushTitle)
	branch := edit.Enclosing[*ast.IfStmt](fix, test)
	if test.Op != token.EQL || test.Y != reason || branch == nil || !edit.Contains(branch.Cond, test) {
		return nil
	}
	fix.Require(m.Pure(test.X))
	stop := fix.Text(test.X) + ` == "stop"`
	calls := m.waiting(fix, branch.Body, test.Pos())
	if calls != nil {
		stop += " && " + fix.NotEmpty(calls)
	}
	if empty && fix.Require(calls != nil && gotype.Is[*types.Map](m.Info.TypeOf(calls)) && fix.Go("go1.21")) {
		// Whoever else reads the table would find it empty.
		fix.Account(m.Aliases(calls).Uses(), func(use edit.Use) bool {
			return m.isSeen(use) || use.Kind == edit.Written
		})
		fix.After(branch.Body.List[len(branch.Body.List)-1], fix.Builtin("clear", test.Pos())+"("+fix.Text(calls)+")")
	}
	if outer, ok := m.Parent(test).(*ast.BinaryExpr); ok && outer.Op == token.LAND {
		fix.Insert(test.Pos(), "(")
		stop += ")"
	}
	fix.Insert(test.End(), " || "+stop)
	return fix
}

// widenCase adds "stop" to the clause or, for a switch that has something else to do on it, changes the reason.
func (m *mender) widenCase(clause *ast.CaseClause, reason ast.Expr) []*edit.Fix {
	choice, ok := m.Parent(m.Parent(clause)).(*ast.SwitchStmt)
	if !ok || choice.Tag == nil {
		return nil
	}
	joined := m.newFix(flushTitle)
	joined.Require(!slices.ContainsFunc(choice.Body.List, func(other ast.Stmt) bool {
		reasons := other.(*ast.CaseClause).List
		return reasons == nil || slices.ContainsFunc(reasons, func(reason ast.Expr) bool {
			return m.text(reason) == "stop"
		})
	}))
	joined.Insert(reason.End(), `, "stop"`)

	changed := m.newFix(flushTitle)
	name, calls := m.fresh(choice, "reason", "finish"), m.waiting(changed, clause, choice.Pos())
	if calls == nil {
		return []*edit.Fix{joined}
	}
	test := name + ` == "stop" && ` + changed.NotEmpty(calls)
	m.hoist(changed, choice.Tag, name+" := "+changed.Text(choice.Tag)+"\nif "+test+" {\n"+name+" = \"tool_calls\"\n}")
	changed.Replace(choice.Tag, name)
	return []*edit.Fix{joined, changed}
}

// waiting returns the table that a flush reads, if it can be named at pos, or nil.
func (m *mender) waiting(fix *edit.Fix, flush ast.Node, pos token.Pos) ast.Expr {
	for _, expr := range inside[ast.Expr](flush) {
		t := m.Info.TypeOf(expr)
		isTable := gotype.Is[*types.Map](t) || gotype.Is[*types.Slice](t) && !gotype.IsBytes(t)
		if !isTable || !m.Info.Types[expr].IsValue() || m.Root(expr) == nil || !fix.Visible(expr, pos) {
			continue
		}
		// The table is filled elsewhere, unlike the list that the flush itself makes.
		isFilled := m.Mentions(expr).Any(func(use edit.Use) bool {
			return use.Kind == edit.Subscripted && m.isSeen(use) && !edit.Contains(flush, use.Expr)
		})
		if isFilled && m.Pure(expr) {
			return expr
		}
	}
	return nil
}
