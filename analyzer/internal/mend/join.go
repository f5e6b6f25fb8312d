package mend

import (
	"go/ast"
	"go/types"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/edit"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/libcall"
)

const joinTitle = "Add a piece without an id to its call"

// joinPieces mends a list to which each fragment is appended as a call of its own.
//
//	if slot, ok := slots[tc.Index]; ok && tc.ID == "" {
//		calls[slot].Function.Arguments += tc.Function.Arguments
//		continue
//	}
//	slots[tc.Index] = len(calls)
//	calls = append(calls, tc)
func (m *mender) joinPieces() (fixes []*edit.Fix) {
	if !m.Streams || m.Format.WholeCalls {
		return nil
	}
	for _, assign := range nodes[*ast.AssignStmt](m) {
		grows := m.appended(assign)
		if grows == nil || !m.seen(assign) {
			continue
		}
		fix := m.newFix(joinTitle)
		fix.Whole(assign)
		if list := grows.Args[1]; grows.Ellipsis.IsValid() && m.gives(list, callsPart) {
			name := m.fresh(assign, "fragment", "piece")
			join := m.joining(fix, assign, name, gotype.ElemOf(m.Info.TypeOf(list)))
			fix.Insert(assign.Pos(), "for _, "+name+" := range "+fix.Text(list)+" {\n"+join+"\n")
			fix.Splice(list.Pos(), assign.End(), name+")\n}")
		} else if loop, ok := m.loopOf(assign).(*ast.RangeStmt); ok && m.gives(loop.X, callsPart) {
			// The rest of the round is for the new call, and must have nothing to do for a piece.
			fix.Require(loop.Body.List[len(loop.Body.List)-1] == assign && m.local(loop.Value) != nil)
			fix.Before(assign, m.joining(fix, assign, m.fragmentOf(fix, loop), m.Info.TypeOf(loop.Value)))
		}
		fixes = append(fixes, fix)
	}
	return fixes
}

// appended returns the call in a statement of the form x = append(x, y), or nil.
func (m *mender) appended(assign *ast.AssignStmt) *ast.CallExpr {
	call, ok := assign.Rhs[0].(*ast.CallExpr)
	if ok && m.Name(call) == libcall.Append && len(call.Args) == 2 && m.Same(call.Args[0], assign.Lhs[0]) {
		return call
	}
	return nil
}

// joining returns the statements that add a fragment of type t to its call, in the list that assign grows.
func (m *mender) joining(fix *edit.Fix, assign *ast.AssignStmt, fragment string, t types.Type) string {
	id, _ := m.field(t, idPart)
	piece, text := m.textPath(t), m.textPath(gotype.ElemOf(m.Info.TypeOf(assign.Lhs[0])))
	if !fix.Require(id != nil && gotype.IsString(id.Type()) && piece != "" && text != "") {
		return ""
	}
	list, slot := fix.Text(assign.Lhs[0]), m.fresh(assign, "slot", "call")
	length := fix.Builtin("len", assign.Pos()) + "(" + list + ")"
	add := " && " + fragment + "." + id.Name() + " == \"\" {\n" +
		list + "[" + slot + "]" + text + " += " + fragment + piece + "\ncontinue\n}"
	index, homes := m.plainIndex(t), m.homes(assign)
	if index == nil || len(homes) == 0 {
		return "if " + slot + " := " + length + " - 1; " + slot + " >= 0" + add
	}
	// A slot is a place in the list, which must not be emptied while the table lasts.
	region := m.Reach(m.Entry)
	fix.Account(m.Mentions(assign.Lhs[0]).Uses(), func(use edit.Use) bool {
		return use.Kind != edit.Written || use.In == assign || isDeclaration(use.In) || !region.Has(use.Expr)
	})
	slots := m.keep(fix, homes[0], "slots", "map[int]int")
	entry := slots.at(assign) + "[" + fragment + "." + index.Name() + "]"
	return "if " + slot + ", ok := " + entry + "; ok" + add + "\n" + slots.ready(assign) + entry + " = " + length
}

// textPath returns the selectors that lead, past no pointer, from a call of type t to its argument text, or "".
func (m *mender) textPath(t types.Type) string { return m.pathTo(t, textPart) }

// pathTo is [mender.textPath] for any part that is a string.
func (m *mender) pathTo(t types.Type, p part) string {
	if field, _ := m.field(t, p); field != nil && types.Identical(field.Type(), types.Typ[types.String]) {
		return "." + field.Name()
	}
	function, _ := m.field(t, wrapperPart)
	if function == nil || !gotype.Is[*types.Struct](function.Type()) {
		return ""
	}
	if rest := m.pathTo(function.Type(), p); rest != "" {
		return "." + function.Name() + rest
	}
	return ""
}

// gatherCalls adds each chunk's whole calls to the earlier ones, which they used to replace.
//
//	calls = append(calls, convert(chunk.Message.ToolCalls)...)
func (m *mender) gatherCalls() (fixes []*edit.Fix) {
	if !m.Streams || !m.Format.WholeCalls {
		return nil
	}
	for _, assign := range nodes[*ast.AssignStmt](m) {
		list, value := assign.Lhs[0], assign.Rhs[0]
		isList := plainAssignment(assign) != nil && gotype.Is[*types.Slice](m.Info.TypeOf(list))
		if !isList || m.reads(value, callsPart) == nil || m.mentions(value, list) || !m.seen(assign) {
			continue
		}
		loop := m.streamLoop([]ast.Node{assign})
		if loop == nil || m.Root(list) == nil || edit.Declares(loop, m.Root(list)) {
			continue
		}
		fix := m.newFix("Keep what came with earlier chunks")
		fix.Insert(value.Pos(), fix.Builtin("append", value.Pos())+"("+fix.Text(list)+", ")
		fix.Insert(value.End(), "...)")
		fixes = append(fixes, fix)
	}
	return fixes
}
