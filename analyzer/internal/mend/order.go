package mend

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/edit"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/libcall"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

const sortTitle = "Range over the sorted keys"

// sortFlush ranges over the sorted keys of a map that is keyed on the index.
func (m *mender) sortFlush() []*edit.Fix {
	loop, ok := m.Node.(*ast.RangeStmt)
	if !ok {
		loop, ok = m.Parent(m.Node).(*ast.RangeStmt)
	}
	if !ok || m.ByPattern || !gotype.IsBasic(gotype.KeyOf(m.Info.TypeOf(loop.X)), types.IsInteger) {
		return nil
	}
	fix := m.newFix(sortTitle)
	fix.SortRange(loop, "_")
	return []*edit.Fix{fix}
}

// rangeKeys mends a flush that counts to the length of a map, which has gaps or shrinks meanwhile.
func (m *mender) rangeKeys() (fixes []*edit.Fix) {
	if m.ByPattern || !m.losesCalls() {
		return nil
	}
	for _, loop := range nodes[*ast.ForStmt](m) {
		start, _ := loop.Init.(*ast.AssignStmt)
		limit, _ := loop.Cond.(*ast.BinaryExpr)
		if start == nil || limit == nil || limit.Op != token.LSS || !m.IsConstant(start.Rhs[0], "0") {
			continue
		}
		length, ok := limit.Y.(*ast.CallExpr)
		if !ok || m.Name(length) != libcall.Len || !gotype.Is[*types.Map](m.Info.TypeOf(length.Args[0])) ||
			!m.seen(loop) {
			continue
		}
		fix, table := m.newFix(sortTitle), length.Args[0]
		fix.Account(m.Mentions(start.Lhs[0]).Uses(), func(use edit.Use) bool {
			return use.Pos() < loop.Body.Pos() || use.Kind == edit.Key && m.Same(use.Other, table)
		})
		shrinks, replaced := fix.Disturbs(loop.Body, table, start.Lhs[0])
		fix.Require(!shrinks && !replaced)
		fix.RangeSorted(loop, table, "_", fix.Text(start.Lhs[0]))
		fixes = append(fixes, fix)
	}
	return fixes
}

// losesCalls reports whether the finding's witness has several calls, or indexes that a count would miss.
func (m *mender) losesCalls() bool {
	return m.Witness != nil && (len(m.Witness.Calls) > 1 || m.Rule == dialect.SparseFlush)
}

// keepOrder notes the order in which calls enter a map whose keys, being ids, do not sort into it.
//
//	if _, ok := calls[id]; !ok {
//		order = append(order, id)
//	}
//	calls[id] = call
//	…
//	for _, id := range order {
func (m *mender) keepOrder() []*edit.Fix {
	loop, ok := m.Node.(*ast.RangeStmt)
	if !ok || loop.Key == nil || loop.Tok != token.DEFINE || m.local(loop.X) == nil {
		return nil
	}
	if !gotype.IsBasic(gotype.KeyOf(m.Info.TypeOf(loop.X)), types.IsString) {
		return nil
	}
	fix := m.newFix("Give out the calls in the order in which they began")
	table, order := m.local(loop.X), m.fresh(loop, "order", "callOrder")
	declaration, _ := fix.Statement(m.Declaration(table))
	fix.After(declaration, "var "+order+" []"+fix.Type(gotype.KeyOf(table.Type()), declaration.Pos()))
	fix.Account(m.MentionsOf(table).Uses(), func(use edit.Use) bool {
		if use.Kind == edit.Subscripted && m.UseOf(use.In.(ast.Expr)).Kind == edit.Written {
			m.noteKey(fix, use.In.(*ast.IndexExpr), order)
			return !slices.ContainsFunc(slices.Collect(m.outward(use.Expr)), func(outer ast.Node) bool {
				flush, ok := outer.(*ast.RangeStmt)
				return ok && m.Same(flush.X, loop.X)
			})
		}
		isMade := m.Starts(use) && (edit.Contains(declaration, use.Expr) || m.isUnderNilTest(use.Expr))
		return isMade || m.TestsNil(use) || use.Is(edit.Subscripted, edit.Measured, edit.Ranged)
	})

	for _, other := range inside[*ast.RangeStmt](m.Outermost(loop)) {
		if m.Same(other.X, loop.X) && other.Key != nil && fix.Require(other.Tok == token.DEFINE) {
			m.rangeInOrder(fix, other, order)
		}
	}
	return []*edit.Fix{fix}
}

func (m *mender) rangeInOrder(fix *edit.Fix, loop *ast.RangeStmt, order string) {
	key := loop.Key.(*ast.Ident).Name
	if key == "_" {
		key = m.fresh(loop, "id", "key")
	}
	fix.Splice(loop.Key.Pos(), loop.X.End(), "_, "+key+" := range "+order)
	if loop.Value != nil {
		fix.Require(m.Info.Scopes[loop.Body].Lookup(fix.Text(loop.Value)) == nil)
		fix.Open(loop.Body, fix.Text(loop.Value)+" := "+fix.Text(loop.X)+"["+key+"]")
	}
}

// isUnderNilTest reports whether a mention of a map runs only while that is nil.
func (m *mender) isUnderNilTest(table ast.Expr) bool {
	test, ok := m.Parent(m.Parent(m.Parent(table))).(*ast.IfStmt)
	if !ok || !edit.Contains(test.Body, table) {
		return false
	}
	isNil, ok := test.Cond.(*ast.BinaryExpr)
	return ok && isNil.Op == token.EQL && m.Same(isNil.X, table) && m.Info.Types[isNil.Y].IsNil()
}

func (m *mender) noteKey(fix *edit.Fix, slot *ast.IndexExpr, order string) {
	fix.Require(m.Pure(slot.Index))
	add := order + " = " + fix.Builtin("append", slot.Pos()) + "(" + order + ", " + fix.Text(slot.Index) + ")"
	m.hoist(fix, slot, "if _, ok := "+fix.Text(slot)+"; !ok {\n"+add+"\n}")
}
