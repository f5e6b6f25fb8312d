package mend

import (
	"go/ast"
	"go/token"
	"go/types"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/edit"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

const openingTitle = "Keep the arguments that come with the name"

// keepOpening mends code that expects a fragment to have a name or argument text, and never both or neither.
func (m *mender) keepOpening() (fixes []*edit.Fix) {
	for _, test := range nodes[*ast.IfStmt](m) {
		if m.distance(test) > 0 {
			break
		}
		if test.Else != nil && m.shownBy(dialect.WholeCall, dialect.EagerPiece) {
			fixes = append(fixes, m.seedArguments(test))
			if next, ok := test.Else.(*ast.IfStmt); ok && m.reads(next, textPart) != nil {
				fixes = append(fixes, m.dropElse(test, openingTitle))
			}
		}
		fixes = append(fixes, m.skipOnlyBlank(test), m.readNameless(test))
	}
	return fixes
}

// seedArguments gives a new call the text that the other branch would have appended.
//
//	if tc.Function.Name != "" {
//		calls[tc.Index] = &Call{Name: tc.Function.Name, Arguments: tc.Function.Arguments}
//	} else {
//		calls[tc.Index].Arguments += tc.Function.Arguments
func (m *mender) seedArguments(test *ast.IfStmt) *edit.Fix {
	for _, add := range inside[*ast.AssignStmt](test.Else) {
		target, ok := add.Lhs[0].(*ast.SelectorExpr)
		if !ok || add.Tok != token.ADD_ASSIGN || !m.gives(add.Rhs[0], textPart) {
			continue
		}
		for _, literal := range inside[*ast.CompositeLit](test.Body) {
			if !types.Identical(gotype.Pointee(m.Info.TypeOf(target.X)), m.Info.TypeOf(literal)) {
				continue
			}
			fix := m.newFix(openingTitle)
			fix.Require(m.Pure(add.Rhs[0]) && fix.Visible(add.Rhs[0], literal.Pos()))
			fix.Require(m.readsAlike(test.Body, add.Rhs[0]))
			m.set(fix, literal, part{gotype.Fold(target.Sel.Name)}, fix.Text(add.Rhs[0]))
			return fix
		}
	}
	return nil
}

// readsAlike reports whether root reads another field of the struct that expr is a field of, so that it is not nil.
func (m *mender) readsAlike(root ast.Node, expr ast.Expr) bool {
	field, ok := expr.(*ast.SelectorExpr)
	for _, other := range inside[*ast.SelectorExpr](root) {
		if ok && m.Same(other.X, field.X) {
			return true
		}
	}
	return m.local(expr) != nil
}

// set gives a value to a part that a struct's literal leaves empty.
func (m *mender) set(fix *edit.Fix, literal *ast.CompositeLit, p part, value string) {
	field, _ := m.field(m.Info.TypeOf(literal), p)
	switch pair := m.member(literal, p); {
	case pair != nil:
		fix.Require(m.IsEmpty(pair.Value))
		fix.Replace(pair.Value, value)
	case fix.Require(field != nil):
		fix.AddElement(literal, literal.Pos(), field.Name()+": "+value)
	}
}

// skipOnlyBlank keeps a fragment that has no text, if it opens a call.
//
//	if tc.Function.Arguments == "" && tc.Function.Name == "" && tc.ID == "" {
//		continue
func (m *mender) skipOnlyBlank(test *ast.IfStmt) *edit.Fix {
	blank, ok := test.Cond.(*ast.BinaryExpr)
	if !ok || blank.Op != token.EQL || !m.names(blank.X, textPart) || !m.IsEmpty(blank.Y) {
		return nil
	}
	fix := m.newFix("Skip a fragment only if it has no id or name either")
	fix.Require(len(m.jumps(test.Body)) > 0)
	for _, p := range []part{namePart, idPart} {
		if from, ok := m.sourceOf(blank, p, types.IsString); ok {
			fix.Insert(blank.End(), " && "+from.text(fix)+` == ""`)
		}
	}
	return fix
}

// readNameless passes on the pieces that follow a call's name.
//
//	if tc.Function.Name != "" || tc.Function.Arguments != "" {
//		out.Function = &Function{Name: tc.Function.Name, Arguments: tc.Function.Arguments}
func (m *mender) readNameless(test *ast.IfStmt) *edit.Fix {
	named, ok := test.Cond.(*ast.BinaryExpr)
	if !ok || named.Op != token.NEQ || !m.names(named.X, namePart) || test.Else != nil || len(test.Body.List) != 1 {
		return nil
	}
	text := m.reads(test.Body, textPart)
	if text == nil || !m.readsAlike(named, text) {
		return nil
	}
	fix := m.newFix("Pass on the pieces that have no name too")
	fix.Insert(named.End(), " || "+fix.NotEmpty(text))
	return fix
}
