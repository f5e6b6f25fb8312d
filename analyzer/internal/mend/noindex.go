package mend

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/edit"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
)

// rekeyWithoutIndex is [mender.rekey] for fragments whose type has no index, and for whole calls.
func (m *mender) rekeyWithoutIndex() (fixes []*edit.Fix) {
	for _, loop := range nodes[*ast.RangeStmt](m) {
		if !m.Streams || !m.gives(loop.X, callsPart) || m.local(loop.Key) == nil || !m.seen(loop) {
			continue
		}
		if index, _ := m.field(gotype.ElemOf(m.Info.TypeOf(loop.X)), indexPart); index != nil && !m.Format.WholeCalls {
			continue
		}
		for _, h := range m.homes(loop) {
			fixes = append(fixes, m.numberSlots(loop, h))
		}
	}
	return fixes
}

func (m *mender) numberSlots(loop *ast.RangeStmt, h home) *edit.Fix {
	fix := m.newFix("Give each call a slot of its own, in order of arrival")
	keys := m.slotKeys(fix, loop)
	if len(keys) == 0 {
		return nil
	}
	all, first := m.Follow(keys...), m.statementIn(loop.Body, keys[0])
	fix.Require(m.leavesNoGap(loop, first, keys))
	fix.Account(all.Uses(), func(use edit.Use) bool {
		return use.Kind != edit.Key || m.takesKeys(all, use.Other, true)
	})
	slot := m.fresh(loop, "slot", "callNumber")
	if m.Format.WholeCalls {
		count := m.keep(fix, h, "callCount", "int").at(first)
		m.above(fix, first, slot+" := "+count+"\n"+count+"++")
	} else {
		fix.Open(loop.Body, slot+" := "+m.countIDs(fix, loop, h)+" + "+fix.Text(loop.Key))
	}
	for _, key := range keys {
		fix.Replace(key, slot)
	}
	return fix
}

// countIDs returns a variable with the slot of a chunk's first fragment. A chunk's fragments belong to
// the latest calls, so every stream that the position served comes out as it did.
//
//	for _, piece := range delta.ToolCalls {
//		if piece.ID != "" {
//			callIDs[piece.ID] = true
//		}
//	}
//	firstSlot := max(len(callIDs)-len(delta.ToolCalls), 0)
func (m *mender) countIDs(fix *edit.Fix, loop *ast.RangeStmt, h home) string {
	t := gotype.ElemOf(m.Info.TypeOf(loop.X))
	id, _ := m.field(t, idPart)
	hasID := id != nil && types.Identical(id.Type(), types.Typ[types.String]) && gotype.Is[*types.Struct](t)
	if !fix.Require(hasID && m.Pure(loop.X) && fix.Go("go1.21")) {
		return ""
	}
	ids := m.keep(fix, h, "callIDs", "map[string]bool")
	piece, name := m.fresh(loop, "piece", "fragment"), m.fresh(loop, "firstSlot")
	const form = "for _, %s := range %s {\n%s\n}\n%s := %s(len(%s)-len(%[2]s), 0)"
	note, most := ids.note(loop, piece+"."+id.Name()), fix.Builtin("max", loop.Pos())
	m.above(fix, loop, fmt.Sprintf(form, piece, fix.Text(loop.X), note, name, most, ids.at(loop)))
	return name
}

// joinSkipped adds to the latest call the pieces that a merge by id passes over.
//
//	if tc.ID == "" {
//		if last := len(calls) - 1; last >= 0 {
//			calls[last].Function.Arguments += tc.Function.Arguments
//		}
//		continue
func (m *mender) joinSkipped() (fixes []*edit.Fix) {
	for _, test := range nodes[*ast.IfStmt](m) {
		loop, _ := m.loopOf(test).(*ast.RangeStmt)
		if loop == nil || !m.Streams || !m.seen(test) || !m.skipsWithoutID(test, loop.Value) {
			continue
		}
		adds := slices.DeleteFunc(inside[*ast.AssignStmt](loop), func(add *ast.AssignStmt) bool {
			return !edit.Adds(add) || !m.names(add.Rhs[0], textPart) || m.Root(add.Rhs[0]) != m.local(loop.Value)
		})
		if len(adds) != 1 || len(inside[*ast.IndexExpr](adds[0].Lhs[0])) != 1 {
			continue
		}
		fix, slot := m.newFix(joinTitle), inside[*ast.IndexExpr](adds[0].Lhs[0])[0]
		fix.Require(gotype.Is[*types.Slice](m.Info.TypeOf(slot.X)) && fix.Visible(slot.X, test.Pos()))
		last := m.fresh(test, "last", "latest")
		add := strings.Replace(fix.Text(adds[0]), fix.Text(slot), fix.Text(slot.X)+"["+last+"]", 1)
		fix.Open(test.Body, "if "+last+" := len("+fix.Text(slot.X)+") - 1; "+last+" >= 0 {\n"+add+"\n}")
		fixes = append(fixes, fix)
	}
	return fixes
}

// skipsWithoutID reports whether a test does nothing but pass over a fragment whose id is empty.
func (m *mender) skipsWithoutID(test *ast.IfStmt, fragment ast.Expr) bool {
	empty, ok := test.Cond.(*ast.BinaryExpr)
	if !ok || empty.Op != token.EQL || !m.names(empty.X, idPart) || !m.IsEmpty(empty.Y) {
		return false
	}
	isSkip := len(test.Body.List) == 1 && m.takesNextChunk(test.Body.List[0])
	return isSkip && m.local(fragment) != nil && m.Root(empty.X) == m.local(fragment)
}
