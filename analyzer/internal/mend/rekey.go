package mend

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/edit"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
)

const rekeyTitle = "Key the calls on the fragment's index"

// rekey sends each fragment to the slot of its index, and not to that of its position or of a constant.
func (m *mender) rekey() (fixes []*edit.Fix) {
	loops := slices.DeleteFunc(m.fragmentLoops(), func(loop *ast.RangeStmt) bool { return m.local(loop.Key) == nil })
	if len(loops) == 0 || m.Format.WholeCalls {
		return []*edit.Fix{m.rekeyConstant()}
	}
	if !m.ByPattern {
		fixes = append(fixes, m.rekeyLoops(rekeyTitle, loops, m.slotKeys, nil))
	}
	for _, h := range m.homesOf(loops) {
		fixes = append(fixes, m.rekeyLoops(rekeyTitle, loops, m.slotKeys, &h))
	}
	return fixes
}

// fragmentLoops returns the loops that ran over fragments with a plain int for an index.
func (m *mender) fragmentLoops() []*ast.RangeStmt {
	return slices.DeleteFunc(nodes[*ast.RangeStmt](m), func(loop *ast.RangeStmt) bool {
		hasIndex := m.plainIndex(gotype.ElemOf(m.Info.TypeOf(loop.X))) != nil
		return !hasIndex || !m.gives(loop.X, callsPart) || loop.Key == nil || !m.seen(loop)
	})
}

// plainIndex returns the index of a fragment of type t, if that is an int, or nil.
func (m *mender) plainIndex(t types.Type) *types.Var {
	if index, _ := m.field(t, indexPart); index != nil && types.Identical(index.Type(), types.Typ[types.Int]) {
		return index
	}
	return nil
}

func (m *mender) homesOf(loops []*ast.RangeStmt) []home {
	var sites []ast.Node
	for _, loop := range loops {
		sites = append(sites, loop)
	}
	return m.homes(sites...)
}

// A keyFinder returns the expressions in a loop over fragments that pick a slot.
type keyFinder func(*edit.Fix, *ast.RangeStmt) []ast.Expr

// rekeyLoops replaces the keys that find returns. With a home, the key is the number of the call in order
// of arrival. That runs from 0 as the position did, so it is safe for lists, and for code that counts the slots.
//
//	if _, ok := slots[tc.Index]; !ok {
//		slots[tc.Index] = len(slots)
//	}
//	slot := slots[tc.Index]
func (m *mender) rekeyLoops(title string, loops []*ast.RangeStmt, find keyFinder, h *home) *edit.Fix {
	fix := m.newFix(title)
	var slots keepsake
	if h != nil {
		slots = m.keep(fix, *h, "slots", "map[int]int")
	}
	all, changed := m.Follow(), false
	for _, loop := range loops {
		keys := find(fix, loop)
		if len(keys) == 0 {
			continue
		}
		index, _ := m.field(gotype.ElemOf(m.Info.TypeOf(loop.X)), indexPart)
		key := m.fragmentOf(fix, loop) + "." + index.Name()
		if changed = true; h != nil {
			statements, number := slots.number(loop.Body.List[0], key)
			key = m.fresh(loop, "slot", "callNumber")
			first := m.statementIn(loop.Body, keys[0])
			fix.Require(m.leavesNoGap(loop, first, keys))
			m.above(fix, first, statements+"\n"+key+" := "+number)
		}
		for _, mention := range keys {
			all.Add(mention)
			fix.Replace(mention, key)
		}
	}
	fix.Require(changed)
	fix.Account(all.Uses(), func(use edit.Use) bool {
		return use.Kind != edit.Key || m.takesKeys(all, use.Other, h != nil)
	})
	return fix
}

func (m *mender) statementIn(block *ast.BlockStmt, node ast.Node) ast.Node {
	return block.List[slices.IndexFunc(block.List, func(stmt ast.Stmt) bool { return edit.Contains(stmt, node) })]
}

// fragmentOf returns the loop's fragment as it is written in its body.
func (m *mender) fragmentOf(fix *edit.Fix, loop *ast.RangeStmt) string {
	if loop.Value == nil {
		fix.Require(m.Pure(loop.X))
		return fix.Text(loop.X) + "[" + fix.Text(loop.Key) + "]"
	}
	fragment := m.local(loop.Value)
	// The body must leave its name alone, to mean the same wherever the position stood.
	fix.Require(fragment != nil && !slices.ContainsFunc(m.Variables(loop.Body), func(v *types.Var) bool {
		return v.Name() == fragment.Name() && v != fragment
	}))
	return fix.Text(loop.Value)
}

// rekeyConstant keys on the event's index a map of which only one entry is ever used.
func (m *mender) rekeyConstant() *edit.Fix {
	slots := slices.DeleteFunc(nodes[*ast.IndexExpr](m), func(slot *ast.IndexExpr) bool {
		return !m.isConstant(slot.Index) || !gotype.IsBasic(gotype.KeyOf(m.Info.TypeOf(slot.X)), types.IsInteger)
	})
	if len(slots) == 0 || m.ByPattern {
		return nil
	}
	fix := m.newFix(rekeyTitle)
	fix.Account(m.Aliases(slots[0].X).Uses(), func(use edit.Use) bool {
		if use.Kind == edit.Subscripted && m.isConstant(use.Other) {
			stmt, _ := fix.Statement(use.Expr)
			from, ok := m.sourceOf(stmt, indexPart, types.IsInteger)
			if !ok || !fix.Visible(from.owner, use.Pos()) {
				return false
			}
			fix.Replace(use.Other, fix.Convert(from.text(fix), from.field.Type(), m.Info.TypeOf(use.Other), use.Pos()))
		}
		return m.isSeen(use)
	})
	return fix
}
