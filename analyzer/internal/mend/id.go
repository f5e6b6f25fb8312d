package mend

import (
	"go/ast"
	"go/types"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/edit"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/libcall"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// keepID copies an id that is left behind, or keeps one from being overwritten.
func (m *mender) keepID() (fixes []*edit.Fix) {
	for _, assign := range nodes[*ast.AssignStmt](m) {
		if m.distance(assign) > 0 || plainAssignment(assign) == nil {
			continue
		}
		if m.gives(assign.Rhs[0], idPart) {
			fixes = append(fixes, m.keepUnlessEmpty(assign, "id"))
		} else if m.gives(assign.Rhs[0], namePart) {
			fixes = append(fixes, m.keepUnlessEmpty(assign, "name"))
		}
	}
	if m.ByPattern {
		return fixes
	}
	for _, literal := range nodes[*ast.CompositeLit](m) {
		if m.carries(literal, namePart) && m.seen(literal) {
			fixes = append(fixes, m.copyID(literal))
		}
	}
	return fixes
}

// keepUnlessEmpty guards an assignment. A pattern leaves it alone if the place is read back, so runs must see all that.
func (m *mender) keepUnlessEmpty(assign *ast.AssignStmt, what string) *edit.Fix {
	fix, region := m.newFix("Keep the "+what+" when a fragment has none"), m.Reach(m.Entry)
	fix.Account(m.Mentions(assign.Lhs[0]).Uses(), func(use edit.Use) bool {
		return !m.ByPattern || !region.Has(use.Expr) || m.isSeen(use) || use.Is(edit.Written, edit.Logged)
	})
	test, _ := m.Parent(m.Parent(assign)).(*ast.IfStmt)
	if test != nil && test.Else == nil && len(test.Body.List) == 1 && m.local(test.Cond) != nil {
		fix.Insert(test.Cond.End(), " && "+fix.NotEmpty(assign.Rhs[0]))
	} else {
		fix.Guard(assign, fix.NotEmpty(assign.Rhs[0]))
	}
	return fix
}

func (m *mender) copyID(literal *ast.CompositeLit) *edit.Fix {
	field, _ := m.field(m.Info.TypeOf(literal), idPart)
	from, ok := m.sourceOf(literal, idPart, types.IsString)
	if field == nil || !ok || !edit.Contains(literal, from.owner) {
		return nil
	}
	fix := m.newFix("Copy the call's id")
	// Calls that were equal would no longer be.
	fix.Account(m.WholeUses(m.Info.TypeOf(literal)), func(use edit.Use) bool {
		return !use.Is(edit.Compared, edit.Key)
	})
	m.set(fix, literal, idPart, fix.Convert(from.text(fix), from.field.Type(), field.Type(), literal.Pos()))
	return fix
}

// quoteCallID gives a tool's result the id that it came with, where the code goes by the tool's name.
//
//	openai.ToolMessage(text, cmp.Or(response.ID, response.Name))
func (m *mender) quoteCallID() (fixes []*edit.Fix) {
	for _, value := range m.settings(resultIDPart) {
		name, ok := m.Bare(value).(*ast.SelectorExpr)
		if !ok || !m.History || !m.names(name, namePart) {
			continue
		}
		if id, _ := m.field(m.Info.TypeOf(name.X), idPart); id != nil {
			fix := m.newFix("Quote the id of the result's call, if it has one")
			fix.Require(fix.Go("go1.22") && m.Pure(name))
			fix.Insert(name.Pos(), fix.Import("cmp", name.Pos())+".Or("+source{name.X, id}.text(fix)+", ")
			fix.Insert(name.End(), ")")
			fixes = append(fixes, fix)
		}
	}
	return fixes
}

// preferSourceID keeps a generated id for the calls that come without one.
//
//	id := uuid.NewString()
//	if part.FunctionCall.ID != "" {
//		id = part.FunctionCall.ID
//	}
func (m *mender) preferSourceID() []*edit.Fix {
	fix := m.newFix("Generate an id only when the call has none")
	literal := edit.Enclosing[*ast.CompositeLit](fix, m.Node)
	if literal == nil || m.member(literal, idPart) == nil || m.History {
		return nil
	}
	id := m.Bare(m.member(literal, idPart).Value)
	generated := m.firstValue(id)
	from, ok := m.sourceOf(literal, idPart, types.IsString)
	// An id that can be worked out again may be, to pair a result with its call.
	if !ok || generated == nil || m.Pure(generated) || !edit.Contains(literal, from.owner) {
		return nil
	}
	_, block := fix.Statement(generated)
	_, sameBlock := fix.Statement(literal)
	fix.Require(block == sameBlock && fix.Visible(from.owner, generated.Pos()))
	fix.Account(m.Mentions(id).Uses(), func(use edit.Use) bool {
		return use.Other == generated || use.Kind == edit.Copied
	})
	// The source's id has another form, so nothing may take this one apart.
	fix.Account(m.Follow(generated).Uses(), func(use edit.Use) bool {
		call, _ := use.In.(*ast.CallExpr)
		return !use.Is(edit.Sliced, edit.Subscripted) && (call == nil || !libcall.Parsers.Has(m.Name(call)))
	})
	fix.After(generated, "if "+from.text(fix)+` != "" {`+"\n"+fix.Text(id)+" = "+from.text(fix)+"\n}")
	return []*edit.Fix{fix}
}

// takeCallID reads a call's id from the field that holds it, where the code reads another id of the same struct.
//
//	ID: item.CallID, // not item.ID
func (m *mender) takeCallID() (fixes []*edit.Fix) {
	for _, literal := range nodes[*ast.CompositeLit](m) {
		pair := m.member(literal, idPart)
		if m.ByPattern || pair == nil || !m.carries(literal, namePart) || !m.seen(literal) {
			continue
		}
		read, ok := m.Bare(pair.Value).(*ast.SelectorExpr)
		if !ok || !m.names(read, idPart) {
			continue
		}
		for _, name := range idPart {
			other, _ := m.field(m.Info.TypeOf(read.X), part{name})
			if other != nil && other.Name() != read.Sel.Name && types.Identical(other.Type(), m.Info.TypeOf(read)) {
				fix := m.newFix("Take the call's id from " + other.Name())
				fix.Replace(read.Sel, other.Name())
				fixes = append(fixes, fix)
			}
		}
	}
	return fixes
}

// addCallID gives the Responses API's items the call_id that their results must quote, where they have only an id.
func (m *mender) addCallID() []*edit.Fix {
	fix := m.newFix("Give each function_call item its call_id")
	for _, item := range inside[*ast.CompositeLit](edit.File(m.pass, m.Node.Pos())) {
		kind, id := m.member(item, typePart), m.member(item, part{"id"})
		if kind == nil || id == nil || m.text(kind.Value) != dialect.FunctionCallType || m.setsAny(item, resultIDPart) {
			continue
		}
		fix.Require(gotype.Is[*types.Map](m.Info.TypeOf(item)) && m.gives(id.Value, idPart) && m.seen(item))
		fix.AddElement(item, id.Pos(), `"call_id": `+fix.Text(id.Value))
	}
	return []*edit.Fix{fix}
}
