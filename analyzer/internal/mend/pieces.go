package mend

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/edit"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/libcall"
)

// keepSpaces stops a piece from being trimmed on its way into the buffer.
func (m *mender) keepSpaces() (fixes []*edit.Fix) {
	for _, call := range inside[*ast.CallExpr](m.Node) {
		if m.Name(call) != libcall.TrimSpace || !m.gives(call.Args[0], piecePart) {
			continue
		}
		fix := m.newFix("Join the pieces as they come, with their spaces")
		fix.Account(m.Follow(call).Uses(), func(use edit.Use) bool {
			testsEmpty := use.Kind == edit.Compared && use.Other != nil && m.IsEmpty(use.Other)
			return m.isSeen(use) && (testsEmpty || use.Is(edit.Copied, edit.Computed, edit.Passed))
		})
		fix.Replace(call, fix.Text(call.Args[0]))
		fixes = append(fixes, fix)
	}
	return fixes
}

// appendPieces joins the pieces that are written over each other.
func (m *mender) appendPieces() []*edit.Fix {
	fix := m.newFix("Keep what came with earlier chunks")
	stmt, _ := fix.Statement(m.Node)
	buffer := m.emptied(stmt)
	if assign := plainAssignment(stmt); buffer != nil {
		fix.Remove(stmt)
	} else if assign != nil && !m.ByPattern {
		buffer = assign.Lhs[0]
		fix.Require(m.isString(buffer) && m.gives(assign.Rhs[0], piecePart))
		fix.Splice(assign.TokPos, assign.TokPos+1, "+=")
	} else {
		return nil
	}
	// What the buffer held used to be replaced, and now stays: whatever else writes it must be known.
	region := m.Reach(m.Entry)
	fix.Account(m.Mentions(buffer).Uses(), func(use edit.Use) bool {
		writes := use.Expr != nil && m.Fills(use) && region.Has(use.Expr)
		adds := use.Kind != edit.Written || edit.Adds(use.In) || use.Other != nil && m.mentions(use.Other, buffer)
		if !writes || m.Starts(use) && isDefinition(use.In) || edit.Contains(stmt, use.Expr) {
			return true
		}
		return m.isSeen(use) && (m.Empties(use) || adds)
	})
	return []*edit.Fix{fix}
}

// emptied returns the buffer or list that a statement resets, or nil.
func (m *mender) emptied(stmt ast.Node) ast.Expr {
	if assign := plainAssignment(stmt); assign != nil && m.IsEmpty(assign.Rhs[0]) {
		return assign.Lhs[0]
	}
	for _, method := range inside[*ast.SelectorExpr](stmt) {
		_, isCall := stmt.(*ast.ExprStmt)
		if isCall && method.Sel.Name == libcall.BufferReset && gotype.IsBuilder(m.Info.TypeOf(method.X)) {
			return method.X
		}
	}
	return nil
}

// writeBack stores the copy of a call to which a piece was added.
//
//	call, ok := calls[tc.Index]
//	…
//	call.Arguments += tc.Function.Arguments
//	calls[tc.Index] = call
func (m *mender) writeBack() (fixes []*edit.Fix) {
	for _, add := range nodes[*ast.AssignStmt](m) {
		if add.Tok != token.ADD_ASSIGN || !m.gives(add.Rhs[0], piecePart) || m.Root(add.Lhs[0]) == nil {
			continue
		}
		call := m.Root(add.Lhs[0])
		name := m.Declaration(call)
		if name == nil || !gotype.Is[*types.Struct](call.Type()) {
			continue
		}
		slot, ok := m.firstValue(name).(*ast.IndexExpr)
		if !ok {
			continue
		}
		fix := m.newFix("Store the call again after adding to it")
		fix.Require(m.Pure(slot) && fix.Visible(slot, add.End()))
		fix.Require(!slices.ContainsFunc(m.Variables(slot.Index), m.Reassigned))
		// Without a test of whether it was there, the store would make calls of fragments meant to be dropped.
		fix.Require(len(m.Parent(name).(*ast.AssignStmt).Lhs) == 2 || gotype.Is[*types.Slice](m.Info.TypeOf(slot.X)))
		fix.After(add, fix.Text(slot)+" = "+call.Name())
		fixes = append(fixes, fix)
	}
	return fixes
}
