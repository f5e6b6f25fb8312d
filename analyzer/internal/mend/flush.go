package mend

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/edit"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

const (
	flushTitle  = `Give out the calls on the finish reason "stop" too`
	forgetTitle = "Forget the calls once they have gone out"
)

// flushOnStop takes "stop" for "tool_calls" when calls are waiting. Other
// reasons are left alone: after "length", the last call may be cut short.
func (m *mender) flushOnStop() (fixes []*edit.Fix) {
	if !m.shownBy(dialect.FinishStop) {
		return nil
	}
	for _, reason := range nodes[ast.Expr](m) {
		if test, ok := m.Parent(reason).(*ast.BinaryExpr); ok && test.Op == token.NEQ &&
			m.text(reason) == dialect.Chat.Ending.Plain {
			fixes = append(fixes, m.allowStop(test))
		}
		if m.text(reason) != dialect.Chat.Ending.WithCalls {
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
	if empty {
		m.emptyAfter(fix, branch.Body)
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
			return m.text(reason) == dialect.Chat.Ending.Plain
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
	if tables := m.tablesOf(fix, flush, pos); len(tables) > 0 {
		return tables[0]
	}
	return nil
}

// tablesOf returns the maps and lists that a flush reads, that other code fills, and that can be named at pos.
func (m *mender) tablesOf(fix *edit.Fix, flush ast.Node, pos token.Pos) (tables []ast.Expr) {
	for _, expr := range inside[ast.Expr](flush) {
		t := m.Info.TypeOf(expr)
		isTable := gotype.Is[*types.Map](t) || gotype.Is[*types.Slice](t) && !gotype.IsBytes(t)
		if !isTable || !m.Info.Types[expr].IsValue() || m.Root(expr) == nil || !fix.Visible(expr, pos) {
			continue
		}
		// The table is filled elsewhere, unlike the list that the flush itself makes.
		isFilled := m.Mentions(expr).Any(func(use edit.Use) bool {
			grows, _ := use.In.(*ast.AssignStmt)
			fills := use.Kind == edit.Subscripted || grows != nil && m.appended(grows) != nil
			return fills && m.isSeen(use) && !edit.Contains(flush, use.Expr)
		})
		isKnown := slices.ContainsFunc(tables, func(known ast.Expr) bool { return m.Target(known) == m.Target(expr) })
		if isFilled && !isKnown && m.Pure(expr) {
			tables = append(tables, expr)
		}
	}
	return tables
}

// flushOnce forgets the calls that a finish reason has given out, so that a second one finds none.
func (m *mender) flushOnce() (fixes []*edit.Fix) {
	for _, test := range nodes[*ast.IfStmt](m) {
		if m.shownBy(dialect.FinishTwice, dialect.FinishAgain) && m.reads(test.Cond, reasonPart) != nil &&
			m.seen(test) {
			fix := m.newFix(forgetTitle)
			m.emptyAfter(fix, test.Body)
			fixes = append(append(fixes, fix), m.skipRepeat(test.Body)...)
		}
	}
	return fixes
}

// skipRepeat is for tables that other code reads later. It flushes again only if a fragment has come since.
func (m *mender) skipRepeat(branch *ast.BlockStmt) (fixes []*edit.Fix) {
	sites := []ast.Node{branch.List[0]}
	for _, loop := range m.loopsWithIDs() {
		sites = append(sites, loop.Body.List[0])
	}
	for _, h := range m.homes(sites...) {
		fix := m.newFix("Give out the calls only once")
		calls := m.waiting(fix, branch, branch.Pos())
		if calls == nil || len(sites) == 1 {
			return nil
		}
		flushed, flush := m.keep(fix, h, "flushed", "bool"), m.flushIn(branch, calls)
		for _, site := range sites[1:] {
			fix.Before(site, flushed.at(site)+" = false")
		}
		fix.Before(flush[0], "if !"+flushed.at(flush[0])+" {\n"+flushed.at(flush[0])+" = true")
		fix.After(flush[len(flush)-1], "}")
		fixes = append(fixes, fix)
	}
	return fixes
}

// emptyAfter empties the tables that a branch flushes: at its end, or at that of the helper which alone reads them.
func (m *mender) emptyAfter(fix *edit.Fix, branch *ast.BlockStmt) {
	flush, tables := branch, m.tablesOf(fix, branch, branch.Pos())
	for _, call := range inside[*ast.CallExpr](branch) {
		if helper, ok := m.Callee(call).(*ast.FuncDecl); ok && len(tables) == 0 && fix.Has(helper.Pos()) {
			flush, tables = helper.Body, m.tablesOf(fix, helper.Body, helper.Body.Pos())
		}
	}
	if !fix.Require(len(tables) > 0 && fix.Go("go1.21")) {
		return
	}
	fix.OnlyFrom(branch, flush)
	last := flush.List[len(flush.List)-1]
	exit, returns := last.(*ast.ReturnStmt)
	for _, table := range tables {
		// Whoever else reads the table would find it empty.
		fix.Account(m.Aliases(table).Uses(), func(use edit.Use) bool {
			return m.isSeen(use) || use.Kind == edit.Written
		})
		empty := fix.Text(table) + " = nil"
		if gotype.Is[*types.Map](m.Info.TypeOf(table)) {
			empty = fix.Builtin("clear", last.Pos()) + "(" + fix.Text(table) + ")"
		}
		if returns && fix.Require(!m.mentions(exit, table)) {
			fix.Before(last, empty)
		} else {
			fix.After(last, empty)
		}
	}
}

// forgetSent empties the table whose calls a loop gives out, where that loop runs for event after event.
func (m *mender) forgetSent() []*edit.Fix {
	loop, ok := m.Node.(*ast.RangeStmt)
	if !ok || !m.ByPattern || m.streamLoop([]ast.Node{loop}) == nil {
		return nil
	}
	fix := m.newFix(forgetTitle)
	tables := slices.DeleteFunc(inside[ast.Expr](loop), func(expr ast.Expr) bool {
		return !gotype.Is[*types.Map](m.Info.TypeOf(expr)) || m.Target(expr) == nil
	})
	if len(tables) == 0 {
		return nil
	}
	table := tables[0]
	fix.Require(!slices.ContainsFunc(tables, func(other ast.Expr) bool { return !m.Same(other, table) }))
	fix.Require(m.Pure(table) && fix.Visible(table, loop.Pos()))
	// A call that the loop passes over, or that other code reads later, would be lost.
	fix.Require(fix.Go("go1.21") && len(inside[*ast.IfStmt](loop)) == 0)
	fix.Account(m.Aliases(table).Uses(), func(use edit.Use) bool {
		return use.Kind == edit.Written || use.Expr != nil && (m.isSeen(use) || use.Kind == edit.Subscripted)
	})
	fix.After(loop, fix.Builtin("clear", loop.Pos())+"("+fix.Text(table)+")")
	return []*edit.Fix{fix}
}
