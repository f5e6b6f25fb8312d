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

const besideTitle = "Read the calls of a chunk that has other content too"

// readBeside makes code that takes either text or calls from a chunk take both.
func (m *mender) readBeside() (fixes []*edit.Fix) {
	if !m.shownBy(dialect.TextBeside, dialect.FinishBeside) {
		return nil
	}
	for _, stmt := range nodes[ast.Stmt](m) {
		if m.distance(stmt) > 0 && !m.seen(stmt) {
			continue
		}
		switch stmt := stmt.(type) {
		case *ast.IfStmt:
			fixes = append(fixes, m.goOn(stmt), m.readCallsFirst(stmt), m.joinFirst(stmt), m.goOnToFinish(stmt))
			if next, ok := stmt.Else.(*ast.IfStmt); ok && m.reads(next.Cond, callsPart) != nil {
				fixes = append(fixes, m.dropElse(stmt, besideTitle))
			}
		case *ast.SwitchStmt:
			fixes = append(fixes, m.splitSwitch(stmt))
		}
	}
	return fixes
}

// goOn skips the rest of a chunk only if it has no calls.
//
//	if delta.Content != "" {
//		show(delta.Content)
//		if len(delta.ToolCalls) == 0 {
//			continue
func (m *mender) goOn(test *ast.IfStmt) *edit.Fix {
	if len(test.Body.List) == 0 || m.reads(test.Cond, part{"content", "text"}) == nil {
		return nil
	}
	last := test.Body.List[len(test.Body.List)-1]
	jump, _ := last.(*ast.BranchStmt)
	exit, _ := last.(*ast.ReturnStmt)
	skips := jump != nil && jump.Tok == token.CONTINUE || exit != nil && m.returnsNothing(exit)
	if !skips {
		return nil
	}
	fix := m.newFix(besideTitle)
	_, block := fix.Statement(test)
	for _, later := range edit.Statements(block) {
		if calls := m.reads(later, callsPart); later.Pos() > test.End() && calls != nil {
			fix.Require(m.Pure(calls) && fix.Visible(calls, last.Pos()))
			fix.Guard(last, fix.Builtin("len", last.Pos())+"("+fix.Text(calls)+") == 0")
			break
		}
	}
	return fix
}

// readCallsFirst moves a branch for text or the finish reason below the code that reads the same chunk's calls.
func (m *mender) readCallsFirst(test *ast.IfStmt) *edit.Fix {
	hides := part{"content", "text"}
	if m.shownBy(dialect.FinishBeside) {
		hides = reasonPart
	}
	if m.reads(test.Cond, hides) == nil || test.Else != nil {
		return nil
	}
	fix := m.newFix(besideTitle)
	_, block := fix.Statement(test)
	for _, later := range edit.Statements(block) {
		if later.Pos() < test.End() {
			continue
		}
		// Whatever leaves early on the way would now hide the branch.
		fix.Require(len(m.jumps(later)) == 0 && !slices.ContainsFunc(inside[*ast.ReturnStmt](later), m.isSuccess))
		if m.reads(later, callsPart) != nil {
			fix.MoveBelow(test, later)
			return fix
		}
	}
	return nil
}

// joinFirst is for a reader that returns with a chunk's text. The loop that only joins its pieces goes above that.
func (m *mender) joinFirst(test *ast.IfStmt) *edit.Fix {
	if !m.shownBy(dialect.TextBeside) || m.reads(test.Cond, part{"content", "text"}) == nil {
		return nil
	}
	fix := m.newFix(besideTitle)
	_, block := fix.Statement(test)
	for _, loop := range m.loopsWithIDs() {
		if loop.Pos() < test.End() || !edit.Contains(block, loop) {
			continue
		}
		// A test around the loop can only be that there is something to range over.
		if _, outer := fix.Statement(loop); outer != block {
			guard, ok := m.Parent(outer).(*ast.IfStmt)
			fix.Require(ok && m.Parent(guard) == block && fix.Text(guard.Cond) == fix.NotEmpty(loop.X))
			fix.Require(edit.Statements(outer)[0] == loop)
		}
		fix.Require(len(m.jumps(loop)) == 0 && len(inside[*ast.ReturnStmt](loop)) == 0)
		for _, v := range m.Variables(loop) {
			fix.Require(edit.Declares(loop, v) || !m.Local(v) || fix.Sees(v, test.Pos()))
		}
		fix.MoveAbove(loop, test)
		return fix
	}
	return nil
}

// goOnToFinish skips the rest of a chunk with calls only if it has no finish reason.
func (m *mender) goOnToFinish(test *ast.IfStmt) *edit.Fix {
	if !m.shownBy(dialect.FinishBeside) || m.reads(test.Cond, callsPart) == nil || len(test.Body.List) == 0 {
		return nil
	}
	fix, last := m.newFix("Read the finish reason of a chunk that has calls too"), test.Body.List[len(test.Body.List)-1]
	_, block := fix.Statement(test)
	for _, later := range edit.Statements(block) {
		finish, ok := later.(*ast.IfStmt)
		if !ok || later.Pos() < test.End() || m.reads(finish.Cond, reasonPart) == nil || !m.takesNextChunk(last) {
			continue
		}
		reason, none := m.Bare(m.reads(finish.Cond, reasonPart)), ` == ""`
		if !m.isString(reason) {
			none = " == nil"
		}
		fix.Require(m.Pure(reason) && fix.Visible(reason, last.Pos()))
		fix.Guard(last, fix.Text(reason)+none)
		return fix
	}
	return nil
}

// takesNextChunk reports whether a statement goes on to the next chunk, and gives out nothing of this one.
func (m *mender) takesNextChunk(stmt ast.Stmt) bool {
	switch stmt := stmt.(type) {
	case *ast.BranchStmt:
		return stmt.Tok == token.CONTINUE
	case *ast.ReturnStmt:
		again := inside[*ast.CallExpr](stmt)
		return m.returnsNothing(stmt) || len(again) == 1 && m.Callee(again[0]) == m.Function(stmt)
	}
	return false
}

// isSuccess reports whether a return gives anything but an error.
func (m *mender) isSuccess(exit *ast.ReturnStmt) bool {
	return len(exit.Results) > 0 && !slices.ContainsFunc(exit.Results, m.isFailure)
}

func (m *mender) returnsNothing(exit *ast.ReturnStmt) bool {
	return !slices.ContainsFunc(exit.Results, func(result ast.Expr) bool { return !m.Info.Types[result].IsNil() })
}

// dropElse makes two statements of an if and its last else-if.
func (m *mender) dropElse(test *ast.IfStmt, title string) *edit.Fix {
	fix := m.newFix(title)
	next := test.Else.(*ast.IfStmt)
	fix.Require(next.Else == nil && test.Init == nil)
	fix.Require(!m.overwrites(test.Body, next.Body))
	fix.Whole(test)
	fix.Splice(test.Body.End(), next.Pos(), "\n")
	return fix
}

// splitSwitch makes two ifs of a switch between text and calls.
func (m *mender) splitSwitch(choice *ast.SwitchStmt) *edit.Fix {
	if choice.Tag != nil || choice.Init != nil || len(choice.Body.List) != 2 {
		return nil
	}
	first, second := choice.Body.List[0].(*ast.CaseClause), choice.Body.List[1].(*ast.CaseClause)
	if len(first.List) != 1 || len(second.List) != 1 || m.reads(second.List[0], callsPart) == nil {
		return nil
	}
	fix := m.newFix(besideTitle)
	fix.Require(!m.overwrites(first, second))
	fix.Whole(choice)
	fix.Require(!slices.ContainsFunc(inside[*ast.BranchStmt](choice), func(jump *ast.BranchStmt) bool {
		return m.targetOf(jump) == choice
	}))
	fix.Splice(choice.Pos(), first.List[0].Pos(), "if ")
	fix.Splice(first.Colon, first.Colon+1, " {")
	fix.Splice(second.Pos(), second.List[0].Pos(), "}\nif ")
	fix.Splice(second.Colon, second.Colon+1, " {")
	return fix
}

// overwrites reports whether two branches set one field, so that there is room for the work of only one.
//
//	event.Type = "content_block_start"
//	…
//	event.Type = "content_block_delta"
func (m *mender) overwrites(first, second ast.Node) bool {
	fields := func(branch ast.Node) (set []ast.Expr) {
		for _, assign := range inside[*ast.AssignStmt](branch) {
			_, isField := assign.Lhs[0].(*ast.SelectorExpr)
			if isField && plainAssignment(assign) != nil && !m.mentions(assign.Rhs[0], assign.Lhs[0]) {
				set = append(set, assign.Lhs[0])
			}
		}
		return set
	}
	later := fields(second)
	return slices.ContainsFunc(fields(first), func(field ast.Expr) bool {
		isFlag := gotype.IsBasic(m.Info.TypeOf(field), types.IsBoolean) // such as whether text is open
		return !isFlag && slices.ContainsFunc(later, func(other ast.Expr) bool { return m.Same(field, other) })
	})
}
