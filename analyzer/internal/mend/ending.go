package mend

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/edit"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/libcall"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// flushAtEnd gives out the calls that are waiting when a stream ends with no finish reason.
// The flush becomes a closure. Any reason still decides as it did: after "length", nothing new goes out.
//
//	flushCalls := func() { … }
//	finished := false
//	for lines.Scan() { … }
//	if !finished && len(calls) > 0 {
//		flushCalls()
//	}
func (m *mender) flushAtEnd() (fixes []*edit.Fix) {
	if !m.shownBy(dialect.NoFinish) {
		return nil
	}
	for _, test := range nodes[*ast.IfStmt](m) {
		if loop := m.streamLoop([]ast.Node{test}); edit.Body(loop) != nil && m.reads(test.Cond, reasonPart) != nil {
			fixes = append(fixes, m.flushAfter(loop, test))
		}
	}
	return fixes
}

func (m *mender) flushAfter(loop ast.Node, test *ast.IfStmt) *edit.Fix {
	fix := m.newFix("Give out the waiting calls when the stream ends")
	calls := m.waiting(fix, test.Body, loop.Pos())
	if calls == nil {
		return nil
	}
	flush := m.flushIn(test.Body, calls)
	name, finished := m.fresh(loop, "flushCalls"), m.fresh(loop, "finished", "sawFinish")
	definition, call := m.extract(fix, flush, name, loop.Pos())
	m.above(fix, loop, definition+"\n"+finished+" := false")
	m.noteFinish(fix, test, finished)
	fix.Cut(flush[0], flush[len(flush)-1], call)

	last := "if !" + finished + " && " + fix.NotEmpty(calls) + " {\n" + call + "\n}"
	endings := m.endings(fix, loop)
	for _, branch := range endings {
		fix.Open(branch, last)
	}
	if endless, ok := loop.(*ast.ForStmt); !ok || endless.Cond != nil || m.isLeftByBreak(loop) {
		fix.After(m.afterErrors(fix, loop), last)
	} else {
		fix.Require(len(endings) > 0)
	}
	return fix
}

// flushIn returns the statements of a branch from the first that reads the calls to the last that uses what they make.
func (m *mender) flushIn(branch *ast.BlockStmt, calls ast.Expr) []ast.Stmt {
	start := slices.IndexFunc(branch.List, func(stmt ast.Stmt) bool { return m.mentions(stmt, calls) })
	// A list that the flush fills is declared just above it.
	for start > 0 && slices.ContainsFunc(m.Variables(branch.List[start]), func(v *types.Var) bool {
		return edit.Declares(branch.List[start-1], v)
	}) {
		start--
	}
	end := start
	for i, stmt := range branch.List {
		isDerived := func(v *types.Var) bool { return branch.List[start].Pos() <= v.Pos() && v.Pos() < stmt.Pos() }
		if i > start && (m.mentions(stmt, calls) || slices.ContainsFunc(m.Variables(stmt), isDerived)) {
			end = i
		}
	}
	return branch.List[start : end+1]
}

// extract returns a closure, to be declared at pos, that does what some statements do, and a statement that calls it.
// They may leave their function only by a bare return, or with nothing but an error.
func (m *mender) extract(fix *edit.Fix, body []ast.Stmt, name string, pos token.Pos) (definition, call string) {
	first, last := body[0], body[len(body)-1]
	var exits []*ast.ReturnStmt
	for _, stmt := range body {
		fix.Require(len(m.jumps(stmt)) == 0 && len(inside[*ast.DeferStmt](stmt)) == 0)
		for _, v := range m.Variables(stmt) {
			isOwn := first.Pos() <= v.Pos() && v.Pos() < last.End()
			fix.Require(isOwn || !m.Local(v) || fix.Sees(v, pos))
		}
		exits = append(exits, inside[*ast.ReturnStmt](stmt)...)
	}
	exits = slices.DeleteFunc(exits, func(exit *ast.ReturnStmt) bool { return m.Function(exit) != m.Function(first) })
	if len(exits) == 0 {
		return name + " := func() {\n" + fix.Source(first, last, nil) + "\n}", name + "()"
	}
	rewrites := map[ast.Node]string{}
	for _, exit := range exits {
		// A return at the top level ends the stream after every flush, and is the caller's to keep.
		fix.Require(!slices.Contains(body, ast.Stmt(exit)))
		fix.Require(len(exit.Results) == 0 || len(exit.Results) == 1 && m.isFailure(exit.Results[0]))
		if len(exit.Results) == 0 {
			rewrites[exit] = "return false"
		}
	}
	text := fix.Source(first, last, rewrites)
	if len(rewrites) > 0 {
		fix.Require(len(rewrites) == len(exits))
		return name + " := func() bool {\n" + text + "\nreturn true\n}", "if !" + name + "() {\nreturn\n}"
	}
	definition = name + " := func() error {\n" + text + "\nreturn nil\n}"
	return definition, "if err := " + name + "(); err != nil {\nreturn err\n}"
}

func (m *mender) isFailure(result ast.Expr) bool {
	return gotype.IsError(m.Info.TypeOf(result)) && !m.Info.Types[result].IsNil()
}

// noteFinish sets a flag for any finish reason, where test asks for one or some of them.
func (m *mender) noteFinish(fix *edit.Fix, test *ast.IfStmt, flag string) {
	reason := m.Bare(m.reads(test.Cond, reasonPart))
	isThere := fix.Text(reason) + ` != ""`
	if !m.isString(reason) {
		isThere = fix.Text(reason) + " != nil && *" + isThere
	}
	if fix.Require(m.Pure(reason)); fix.Text(test.Cond) == isThere {
		fix.Open(test.Body, flag+" = true")
		return
	}
	// An earlier term may be what makes the reason safe to read.
	fix.Require(edit.Contains(terms(test.Cond)[0], reason))
	m.hoist(fix, reason, "if "+isThere+" {\n"+flag+" = true\n}")
}

// endings returns the branches of a stream's loop that return because the stream is over.
// Any that break for another cause, such as an error, spoil the fix: the last call may be cut short.
func (m *mender) endings(fix *edit.Fix, loop ast.Node) (found []*ast.BlockStmt) {
	var all []*ast.BlockStmt
	for _, test := range inside[*ast.IfStmt](loop) {
		if m.Function(test) == m.Function(loop) && m.saysOver(test.Cond) && len(test.Body.List) > 0 {
			all = append(all, test.Body)
			if _, returns := test.Body.List[len(test.Body.List)-1].(*ast.ReturnStmt); returns {
				found = append(found, test.Body)
			}
		}
	}
	for _, jump := range inside[*ast.BranchStmt](loop) {
		if jump.Tok == token.BREAK && (jump.Label != nil || m.targetOf(jump) == loop) {
			isOver := slices.ContainsFunc(all, func(branch *ast.BlockStmt) bool { return edit.Contains(branch, jump) })
			test := edit.Enclosing[*ast.IfStmt](fix, jump)
			fix.Require(isOver || test != nil && m.reads(test.Cond, reasonPart) != nil)
		}
	}
	return found
}

// saysOver reports whether a condition is the test for [DONE] or io.EOF.
func (m *mender) saysOver(cond ast.Expr) bool {
	switch cond := cond.(type) {
	case *ast.BinaryExpr:
		return cond.Op == token.EQL && m.isEnd(cond.Y)
	case *ast.CallExpr:
		return len(cond.Args) == 2 && m.isEnd(cond.Args[1])
	}
	return false
}

func (m *mender) isEnd(expr ast.Expr) bool {
	return types.ExprString(expr) == libcall.EOF || strings.HasSuffix(m.text(expr), dialect.DoneData)
}

func (m *mender) isLeftByBreak(loop ast.Node) bool {
	return slices.ContainsFunc(inside[*ast.BranchStmt](loop), func(jump *ast.BranchStmt) bool {
		return jump.Tok == token.BREAK && m.targetOf(jump) == loop
	})
}

// afterErrors returns a loop, or the test that follows it and leaves if the stream broke.
// A reader that is asked for its error any later would have given out a call that is cut short.
func (m *mender) afterErrors(fix *edit.Fix, loop ast.Node) ast.Node {
	_, block := fix.Statement(loop)
	rest := edit.Statements(block)
	rest = rest[slices.Index(rest, loop.(ast.Stmt))+1:]
	asksError := func(method *ast.SelectorExpr) bool { return method.Sel.Name == libcall.StreamErr }
	for i, stmt := range rest {
		if slices.ContainsFunc(inside[*ast.SelectorExpr](stmt), asksError) {
			test, ok := stmt.(*ast.IfStmt)
			fix.Require(i == 0 && ok && len(inside[*ast.ReturnStmt](test.Body)) > 0)
			return stmt
		}
	}
	return loop
}
