package mend

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/edit"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
)

// restoreID gives each piece the id that opened its call, for code that finds a call by its id.
//
//	if tc.ID != "" {
//		callIDs[tc.Index] = tc.ID
//	} else {
//		tc.ID = callIDs[tc.Index]
//	}
func (m *mender) restoreID() (fixes []*edit.Fix) {
	for _, loop := range m.loopsWithIDs() {
		guesses := m.lastKeyGuesses(loop)
		isCopy := gotype.Is[*types.Struct](m.Info.TypeOf(loop.Value))
		if len(guesses) == 0 && (!isCopy || !m.findsByID(loop)) {
			continue
		}
		for _, h := range m.homes(loop) {
			fixes = append(fixes, m.noteOpener(loop, guesses, h))
		}
	}
	return fixes
}

// loopsWithIDs returns the loops that ran over a stream's fragments, if those have a string for an id.
func (m *mender) loopsWithIDs() []*ast.RangeStmt {
	return slices.DeleteFunc(nodes[*ast.RangeStmt](m), func(loop *ast.RangeStmt) bool {
		id, _ := m.field(gotype.ElemOf(m.Info.TypeOf(loop.X)), idPart)
		hasID := id != nil && types.Identical(id.Type(), types.Typ[types.String]) && m.local(loop.Value) != nil
		return !hasID || !m.Streams || m.Format.WholeCalls || !m.gives(loop.X, callsPart) || !m.seen(loop)
	})
}

// noteOpener keeps the id for each index or, if fragments have no plain one, the latest id.
func (m *mender) noteOpener(loop *ast.RangeStmt, guesses []*ast.RangeStmt, h home) *edit.Fix {
	fix, first := m.newFix("Find a piece's call by the id that opened it"), loop.Body.List[0]
	id, _ := m.field(m.Info.TypeOf(loop.Value), idPart)
	own := m.fragmentOf(fix, loop) + "." + id.Name()
	var ready, opener string
	if index := m.plainIndex(m.Info.TypeOf(loop.Value)); index != nil {
		ids := m.keep(fix, h, "callIDs", "map[int]string")
		ready, opener = ids.ready(first), ids.at(first)+"["+m.fragmentOf(fix, loop)+"."+index.Name()+"]"
	} else {
		opener = m.keep(fix, h, "openCallID", "string").at(first)
	}
	note := "if " + own + " != \"\" {\n" + ready + opener + " = " + own + "\n}"
	if len(guesses) == 0 {
		note += " else {\n" + own + " = " + opener + "\n}"
	}
	fix.Before(first, note)
	for _, guess := range guesses {
		fix.Replace(guess, fix.Text(plainAssignment(guess.Body.List[0]).Lhs[0])+" = "+opener)
	}
	return fix
}

// findsByID reports whether a loop looks its fragment's id up in a map, or compares it with another id.
func (m *mender) findsByID(loop *ast.RangeStmt) bool {
	return slices.ContainsFunc(inside[*ast.SelectorExpr](loop.Body), func(id *ast.SelectorExpr) bool {
		return m.Same(id.X, loop.Value) && m.names(id, idPart) && m.Follow(id).Any(func(use edit.Use) bool {
			return use.Kind == edit.Key || use.Kind == edit.Compared && use.Other != nil && m.names(use.Other, idPart)
		})
	})
}

// lastKeyGuesses returns the loops in root that hope to find the latest id by ranging over a map.
//
//	for id := range calls {
//		last = id
//	}
func (m *mender) lastKeyGuesses(root ast.Node) []*ast.RangeStmt {
	return slices.DeleteFunc(inside[*ast.RangeStmt](root), func(loop *ast.RangeStmt) bool {
		isByID := gotype.IsString(gotype.KeyOf(m.Info.TypeOf(loop.X)))
		if len(loop.Body.List) != 1 || loop.Tok != token.DEFINE || !isByID {
			return true
		}
		assign := plainAssignment(loop.Body.List[0])
		return assign == nil || !m.Same(assign.Rhs[0], loop.Key)
	})
}
