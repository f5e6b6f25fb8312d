package mend

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/edit"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/libcall"
)

// avoidPadding subscripts a list with each call's number in order of arrival. The
// wire's index then sizes nothing, so one that is negative or huge does no harm either.
func (m *mender) avoidPadding() (fixes []*edit.Fix) {
	if m.paddedList() == nil && !m.growsByOne() {
		return nil
	}
	loops := m.fragmentLoops()
	for _, h := range m.homesOf(loops) {
		fixes = append(fixes, m.rekeyLoops("Give each index the next place in the list", loops, m.indexKeys, &h))
	}
	return fixes
}

// indexKeys returns the mentions of a fragment's index that pick a slot.
func (m *mender) indexKeys(fix *edit.Fix, loop *ast.RangeStmt) (keys []ast.Expr) {
	picks := func(use edit.Use) bool { return m.picksSlot(loop, use) }
	for _, index := range inside[*ast.SelectorExpr](loop.Body) {
		if !m.names(index, indexPart) || !m.Same(index.X, loop.Value) {
			continue
		}
		trail := m.Follow(index)
		isKey := trail.Any(picks)
		if isKey {
			keys = append(keys, index)
		}
		fix.Account(trail.Uses(), func(use edit.Use) bool {
			return picks(use) || m.staysInside(use) || !isKey && use.Kind != edit.Computed
		})
	}
	return keys
}

// dropPadding leaves out, wherever a list of calls is read, the empty ones with which it was grown to an index.
//
//	return slices.DeleteFunc(calls, func(call Call) bool { return call.ID == "" && call.Name == "" })
func (m *mender) dropPadding() []*edit.Fix {
	list := m.paddedList()
	if list == nil {
		return nil
	}
	fix := m.newFix("Leave out the empty calls that pad the list")
	if m.local(list) == nil {
		m.skipPaddingEverywhere(fix, list)
		return []*edit.Fix{fix}
	}
	call := gotype.ElemOf(m.Info.TypeOf(list))
	fix.Account(m.Mentions(list).Uses(), func(use edit.Use) bool {
		grows, _ := use.In.(*ast.CallExpr)
		switch {
		case use.Is(edit.Written, edit.Subscripted, edit.Measured, edit.Logged) || m.TestsNil(use):
		case grows != nil && m.Name(grows) == libcall.Append && grows.Args[0] == use.Expr:
		case use.Kind == edit.Ranged:
			m.skipPadding(fix, use.In.(*ast.RangeStmt))
		case use.Kind == edit.Copied && m.isWorkedOn(use):
		case use.Is(edit.Copied, edit.Passed, edit.Encoded) && use.Expr == m.Bare(use.Expr):
			m.filterPadding(fix, use, call)
		default:
			return false
		}
		return true
	})
	return []*edit.Fix{fix}
}

// skipPaddingEverywhere is for a list that goes from function to function, and that only loops read.
func (m *mender) skipPaddingEverywhere(fix *edit.Fix, list ast.Expr) {
	fix.Account(m.Aliases(list).Uses(), func(use edit.Use) bool {
		if loop, ok := use.In.(*ast.RangeStmt); ok && use.Kind == edit.Ranged {
			m.skipPadding(fix, loop)
			return m.isSeen(use)
		}
		isSlot := use.Kind == edit.Subscripted && m.Function(use.Expr) == m.Function(list)
		return isSlot || use.Is(edit.Written, edit.Measured) || m.staysInside(use) || m.TestsNil(use)
	})
}

// growsByOne reports whether a list gets one more call when an index lies past its end.
//
//	if tc.Index >= len(calls) {
func (m *mender) growsByOne() bool {
	return slices.ContainsFunc(nodes[*ast.IfStmt](m), func(test *ast.IfStmt) bool {
		grows := func(assign *ast.AssignStmt) bool {
			return m.appended(assign) != nil && m.mentions(test.Cond, assign.Lhs[0])
		}
		return m.reads(test.Cond, indexPart) != nil && slices.ContainsFunc(inside[*ast.AssignStmt](test.Body), grows)
	})
}

// paddedList returns the list that is grown to a fragment's index, or nil.
//
//	for len(calls) <= tc.Index {
func (m *mender) paddedList() ast.Expr {
	for _, loop := range nodes[*ast.ForStmt](m) {
		if loop.Cond == nil || loop.Post != nil || m.reads(loop.Cond, indexPart) == nil {
			continue
		}
		for _, length := range inside[*ast.CallExpr](loop.Cond) {
			if m.Name(length) == libcall.Len && m.Target(length.Args[0]) != nil {
				return length.Args[0]
			}
		}
	}
	return nil
}

// isWorkedOn reports whether the list is lent to a helper that reads it by index.
func (m *mender) isWorkedOn(use edit.Use) bool {
	_, isArgument := use.In.(*ast.CallExpr)
	return isArgument && m.Follow(use.Expr).Any(func(use edit.Use) bool { return use.Kind == edit.Subscripted })
}

func (m *mender) skipPadding(fix *edit.Fix, loop *ast.RangeStmt) {
	call := loop.Value
	if call == nil && loop.Key != nil {
		call = &ast.IndexExpr{X: loop.X, Index: loop.Key}
	}
	if fix.Require(call != nil) {
		test := m.isPadding(fix, types.ExprString(call), gotype.ElemOf(m.Info.TypeOf(loop.X)))
		fix.Open(loop.Body, "if "+test+" {\ncontinue\n}")
	}
}

func (m *mender) filterPadding(fix *edit.Fix, use edit.Use, call types.Type) {
	pos := use.Expr.Pos()
	fix.Require(fix.Go("go1.21"))
	library, list := fix.Import("slices", pos), fix.Text(use.Expr)
	_, isLast := use.In.(*ast.ReturnStmt)
	if !isLast || m.Function(use.Expr) != m.Function(m.Declaration(m.local(use.Expr))) {
		list = library + ".Clone(" + list + ")" // later fragments may still need their places
	}
	test := "func(call " + fix.Type(call, pos) + ") bool {\nreturn " + m.isPadding(fix, "call", call) + "\n}"
	fix.Replace(use.Expr, library+".DeleteFunc("+list+", "+test+")")
}

// isPadding returns a test that a call has no id, name or text.
func (m *mender) isPadding(fix *edit.Fix, call string, t types.Type) string {
	var tests []string
	add := func(owner string, t types.Type, p part) {
		if field, _ := m.field(t, p); field != nil && gotype.IsBasic(field.Type(), types.IsString) {
			tests = append(tests, owner+"."+field.Name()+` == ""`)
		}
	}
	add(call, t, idPart)
	add(call, t, namePart)
	add(call, t, textPart)
	if function, _ := m.field(t, wrapperPart); function != nil && gotype.Is[*types.Struct](function.Type()) {
		add(call+"."+function.Name(), function.Type(), namePart)
		add(call+"."+function.Name(), function.Type(), textPart)
	}
	fix.Require(len(tests) > 0 && gotype.Is[*types.Struct](t))
	return strings.Join(slices.Compact(tests), " && ")
}
