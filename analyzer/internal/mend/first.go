package mend

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/edit"
)

// readAll puts the code for a chunk's first fragment in a loop over all of them.
//
//	for i := range delta.ToolCalls {
//		tc := delta.ToolCalls[i]
func (m *mender) readAll() []*edit.Fix {
	firsts := slices.DeleteFunc(nodes[*ast.IndexExpr](m), func(first *ast.IndexExpr) bool {
		return !m.IsConstant(first.Index, "0") || !m.gives(first.X, callsPart)
	})
	if len(firsts) == 0 {
		return nil
	}
	list := firsts[0].X
	firsts = slices.DeleteFunc(inside[*ast.IndexExpr](m.Outermost(list)), func(first *ast.IndexExpr) bool {
		return !m.IsConstant(first.Index, "0") || !m.Same(first.X, list)
	})
	fix := m.newFix("Read every fragment of the chunk")
	body := m.dependents(fix, firsts[0])
	if len(body) == 0 {
		return nil
	}
	position, last := m.fresh(list, "i", "n", "position"), body[len(body)-1]
	for _, first := range firsts {
		fix.Require(first.End() <= last.End())
		fix.Replace(first.Index, position)
	}
	for _, stmt := range body {
		// Each would now leave the new loop, or end it early.
		fix.Require(len(m.jumps(stmt)) == 0)
	}
	fix.Require(m.Pure(list))
	m.hoist(fix, list, "for "+position+" := range "+fix.Text(list)+" {")
	fix.After(last, "}")
	return []*edit.Fix{fix}
}

// dependents returns the statements from the one that holds first to the last that reads it, or what was made from it.
func (m *mender) dependents(fix *edit.Fix, first *ast.IndexExpr) (body []ast.Stmt) {
	start, block := fix.Statement(first)
	end := 0
	for _, stmt := range edit.Statements(block) {
		if stmt.Pos() < start.Pos() {
			continue
		}
		isDerived := func(v *types.Var) bool { return start.Pos() <= v.Pos() && v.Pos() < stmt.Pos() }
		if body = append(body, stmt); slices.ContainsFunc(m.Variables(stmt), isDerived) || m.mentions(stmt, first) {
			end = len(body)
		}
	}
	return body[:end]
}
