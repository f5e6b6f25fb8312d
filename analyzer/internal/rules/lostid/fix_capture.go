package lostid

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/edit"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

// capture keeps the id in the slot, adding a field for it if need be, and copies it to the rebuilt call.
func capture(c *rule.Check, join, named *model.Move, id *model.Value, to *model.Build) *edit.Fix {
	at := join.Node
	if to != nil {
		at = to.Node()
	}
	fix, slot := c.Edit.NewFix(at, "Keep the id in the slot"), model.SlotType(join.At.Place)
	if !fix.Require(len(edit.Fields(slot)) > 0 && isString(gotype.Pointee(id.Type))) {
		return fix
	}
	field := idField(c, fix, slot, join.Call)
	if join.Call.Format == model.Chat {
		captureBeside(c, fix, join, id, field)
	} else {
		captureAtStart(fix, named, id, slot, field)
	}
	if to == nil {
		return fix
	}
	kept := func(at ast.Node) string {
		slot := to.Origin.Slot
		if !rule.CanSpell(fix, slot, at) {
			slot = slot.Bare()
		}
		return rule.Spell(fix, slot, at) + "." + field
	}
	if given := to.Given[model.ID]; len(given) > 0 && fix.Require(given[0].Expr != nil) {
		orElse(fix, whereMade(fix, given[0].Expr), kept)
		return fix
	}
	setID(fix, to, func(t types.Type, at ast.Node) string {
		return fix.Convert(kept(at), types.Typ[types.String], t, at.Pos())
	})
	return fix
}

// idField returns the name of the slot's field for the id, which it adds if there is none.
func idField(c *rule.Check, fix *edit.Fix, slot types.Type, call *model.Call) string {
	fields := edit.Fields(slot)
	if n := model.FieldFor(slot, model.ID); n >= 0 {
		fix.Require(isString(fields[n].Type()) && !c.Model.Assigned(fields[n]))
		accountIdentity(fix, slot)
		// The field was always empty, so a test of it always went one way.
		handler, sources := fix.Reach(rule.Handler(call)), rule.Sources(fix, call)
		fix.Account(fix.MentionsOf(fields[n]).Uses(), func(use edit.Use) bool {
			return !use.Is(edit.Compared, edit.Measured) || !handler.Has(use.Expr) || slices.Contains(sources, use.Expr)
		})
		return fields[n].Name()
	}
	// The field is like its neighbours, unless it might then show in JSON.
	name := "ID"
	if !fields[0].Exported() || gotype.StructOf(slot).Tag(0) != "" || fix.Exposed(slot) {
		name = "id"
	}
	for use := range fix.WholeUses(slot) {
		if use.Kind == edit.Encoded {
			name = "id"
		}
	}
	fix.AddField(slot, name, "string")
	return name
}

// captureBeside keeps the id of any fragment that has one.
func captureBeside(c *rule.Check, fix *edit.Fix, join *model.Move, id *model.Value, field string) {
	call, buffer := join.Call, c.Buffer(join.Node)
	if !fix.Require(buffer != nil) {
		return
	}
	holder := holderOf(fix, buffer, model.SlotType(join.At.Place))
	stmt, _ := fix.Statement(join.Node)
	hasArguments := func(fact *model.Fact) bool { return join.Source.Within(cmp.Or(fact.Filled, fact.Exists)) }
	// The first fragment has the id and often no arguments, so go outside tests for those.
	for test := edit.Enclosing[*ast.IfStmt](fix, stmt); test != nil; test = edit.Enclosing[*ast.IfStmt](fix, stmt) {
		if fix.Parent(stmt) != test.Body || !join.LearntOnly(test.Cond, hasArguments) {
			break
		}
		fix.Require(isMadeAbove(c, fix, join, holder, test))
		stmt = test
	}
	fix.Require(!join.KnowsSince(call.Chunk.Start, func(fact *model.Fact) bool {
		return fact.Node.Pos() < stmt.Pos() && (c.Selective(fact, call) || fact.Mentions(c.Is(call, model.Args)))
	}))
	text := rule.Spell(fix, id, stmt)
	cond := text + ` != ""`
	if gotype.Is[*types.Pointer](id.Type) {
		cond, text = text+" != nil && *"+cond, "*"+text
	}
	fix.Require(fix.Visible(holder, stmt.Pos()))
	fix.Before(stmt, fmt.Sprintf("if %s {\n%s.%s = %s\n}", cond, fix.Text(holder), field, text))
}

// isMadeAbove reports whether the slot is sure to be there above test, whose body therefore need not make it.
func isMadeAbove(c *rule.Check, fix *edit.Fix, join *model.Move, slot ast.Expr, test *ast.IfStmt) bool {
	isSlot := func(place ast.Expr) bool { return fix.Target(place) == fix.Target(slot) }
	needsText := func(fact *model.Fact) bool { return fact.Mentions(c.Is(join.Call, model.Name, model.Args)) }
	makes := func(store *model.Store) bool { return store.Reaches(join.Point) && !store.Knows(needsText) }
	return !slices.ContainsFunc(fix.Changed(fix.Reach(test)), isSlot) &&
		(join.At.Slot == nil || slices.ContainsFunc(join.At.Table().Items(), makes))
}

// captureAtStart keeps the id where the event that opens a call has its name kept.
func captureAtStart(fix *edit.Fix, named *model.Move, id *model.Value, slot types.Type, field string) {
	text := rule.Spell(fix, id, named.Node)
	fix.Require(!gotype.Is[*types.Pointer](id.Type))
	if assign, ok := named.Node.(*ast.AssignStmt); ok {
		fix.Before(assign, fmt.Sprintf("%s.%s = %s", fix.Text(holderOf(fix, assign.Lhs[0], slot)), field, text))
		return
	}
	literal := edit.Enclosing[*ast.CompositeLit](fix, named.Node)
	for literal != nil && !types.Identical(gotype.Pointee(fix.Info.TypeOf(literal)), slot) {
		literal = edit.Enclosing[*ast.CompositeLit](fix, literal)
	}
	if fix.Require(literal != nil) {
		fix.AddElement(literal, token.NoPos, field+": "+text)
	}
}
