package mend

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/edit"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
)

// testIndex begins a call at each new id, where a server sends no index. To fall back
// on the position alone would turn the panic into calls that merge in silence.
//
//	index := max(len(callIDs)-1, i)
//	if tc.Index != nil {
//		index = *tc.Index
//	}
func (m *mender) testIndex() (fixes []*edit.Fix) {
	reads := slices.DeleteFunc(nodes[*ast.StarExpr](m), func(read *ast.StarExpr) bool {
		return !m.names(read.X, indexPart)
	})
	if len(reads) == 0 || m.Root(reads[0].X) == nil {
		return nil
	}
	pointer := reads[0].X
	reads = slices.DeleteFunc(inside[*ast.StarExpr](m.Outermost(pointer)), func(read *ast.StarExpr) bool {
		return !m.Same(read.X, pointer)
	})
	for _, h := range m.homes(pointer) {
		fixes = append(fixes, m.fallBackOnID(reads, h))
	}
	return fixes
}

func (m *mender) fallBackOnID(reads []*ast.StarExpr, h home) *edit.Fix {
	pointer, fragment := reads[0].X, m.Root(reads[0].X)
	id, ok := m.sourceOf(pointer, idPart, types.IsString)
	if !ok {
		return nil
	}
	fix := m.newFix("Go by the id when a fragment has no index")
	ids := m.keep(fix, h, "callIDs", "map[string]bool")
	fix.Require(m.Pure(pointer) && !m.Reassigned(fragment))
	fix.Require(types.Identical(m.Info.TypeOf(reads[0]), types.Typ[types.Int]))
	fix.Account(m.Mentions(pointer).Uses(), func(use edit.Use) bool {
		return use.Kind != edit.Written || use.Expr == nil || m.Root(use.Expr) != fragment
	})
	name := m.fresh(pointer, "index", "callIndex")
	for _, read := range reads {
		fix.Replace(read, name)
	}
	start := m.firstOf(fix, reads[0], reads[len(reads)-1])
	fix.Require(fix.Visible(pointer, start.Pos()))
	note := ids.note(start, id.text(fix))
	latest := ids.latest(start, m.positionOf(fix, fragment, start))
	const form = "%s\n%s := %s\nif %s != nil {\n%[2]s = *%[4]s\n}"
	fix.Before(start, fmt.Sprintf(form, note, name, latest, fix.Text(pointer)))
	return fix
}

// positionOf returns the position of a fragment in its chunk, as it is written at node, or "0".
func (m *mender) positionOf(fix *edit.Fix, fragment *types.Var, node ast.Node) string {
	loop, ok := m.Parent(m.Declaration(fragment)).(*ast.RangeStmt)
	if !ok || !gotype.Is[*types.Slice](m.Info.TypeOf(loop.X)) {
		return "0"
	}
	if key := loop.Key.(*ast.Ident); key.Name != "_" {
		fix.Require(fix.Visible(key, node.Pos()))
		return key.Name
	}
	name := m.fresh(loop, "i", "position")
	fix.Replace(loop.Key, name)
	return name
}
