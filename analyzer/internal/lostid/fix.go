package lostid

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/edit"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/flow"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

// spellID returns the id at pos as a value of type to.
func spellID(fix *edit.Fix, id *flow.Value, to types.Type, pos token.Pos) string {
	text := fix.Spell(id, pos)
	if to == nil || !fix.Require(id.Type != nil) {
		return text
	}
	if flow.Is[*types.Pointer](to) && types.Identical(flow.Pointee(to), id.Type) {
		// The variable that it is a field of may be one for the whole loop.
		name := fix.Fresh(&ast.BadExpr{From: pos, To: pos + 1}, "id", "callID")
		stmt, _ := fix.Statement(&ast.BadExpr{From: pos, To: pos + 1})
		fix.Before(stmt, name+" := "+fix.Spell(id, stmt.Pos()))
		return "&" + name
	}
	return fix.Convert(text, id.Type, to, pos)
}

// setID gives b's id field the value that text spells at a position.
func setID(fix *edit.Fix, b *model.Build, text func(to types.Type, pos token.Pos) string) {
	literal, _ := b.Node().(*ast.CompositeLit)
	if b.Type == nil {
		if fix.Require(literal != nil) {
			fix.AddElement(literal, token.NoPos, `"id": `+text(flow.ElemOf(b.Value.Type), literal.Pos()))
		}
		return
	}
	fields, n := flow.StructOf(b.Type), model.FieldFor(b.Type, model.ID)
	field := fields.Field(n)
	if literal != nil {
		fix.AddElement(literal, elementAfter(literal, fields, n), field.Name()+": "+text(field.Type(), literal.Pos()))
		return
	}
	first, _ := b.First().Node.(*ast.AssignStmt)
	if fix.Require(first != nil) {
		fix.Before(first, fmt.Sprintf("%s.%s = %s", holderText(fix, first.Lhs[0], b.Type), field.Name(), text(field.Type(), first.Pos())))
	}
}

// elementAfter returns the position of the first element that the struct declares after field n.
func elementAfter(literal *ast.CompositeLit, fields *types.Struct, n int) token.Pos {
	for _, element := range literal.Elts {
		pair, _ := element.(*ast.KeyValueExpr)
		for i := n + 1; pair != nil && i < fields.NumFields(); i++ {
			if types.ExprString(pair.Key) == fields.Field(i).Name() {
				return element.Pos()
			}
		}
	}
	return token.NoPos
}

// holderText returns the part of a selector chain that has type holder.
func holderText(fix *edit.Fix, expr ast.Expr, holder types.Type) string {
	for {
		if t := fix.Info.TypeOf(expr); t != nil && types.Identical(flow.Pointee(t), holder) {
			fix.Require(fix.Pure(expr))
			return fix.Text(expr)
		}
		switch outer := ast.Unparen(expr).(type) {
		case *ast.SelectorExpr:
			expr = outer.X
		case *ast.CallExpr:
			expr = outer.Fun
		default:
			fix.Require(false)
			return ""
		}
	}
}

func copyID(c *rule.Check, b *model.Build, at ast.Node, id *flow.Value) *edit.Fix {
	fix := c.NewFix(at, "Copy the id")
	fix.Require(model.HasOneID(id.Owner) && model.HasOneID(b.Type))
	if given := b.Given[model.ID]; len(given) > 0 {
		blank, literal := given[0].Value.Node.(*ast.BasicLit)
		if fix.Require(literal && at.Pos() <= blank.Pos() && blank.End() <= at.End()) {
			fix.Replace(blank, spellID(fix, id, fix.Info.TypeOf(blank), blank.Pos()))
		}
	} else if fix.Require(at == b.Node()) {
		setID(fix, b, func(to types.Type, pos token.Pos) string {
			if flow.IsBuilder(id.Type) {
				return fix.Spell(id, pos) + ".String()"
			}
			return spellID(fix, id, to, pos)
		})
	}
	return fix
}

// preferSource keeps the generator for calls that come without an id.
func preferSource(c *rule.Check, given model.Given, id *flow.Value) *edit.Fix {
	fix := c.NewFix(given.Node, "Generate an id only when the call has none")
	expr := given.Expr
	// Fix a variable where it is made, so that its other uses agree.
	if address, ok := expr.(*ast.UnaryExpr); ok && address.Op == token.AND {
		expr = address.X
	}
	if name, ok := expr.(*ast.Ident); ok {
		v, _ := fix.Info.Uses[name].(*types.Var)
		if !fix.Require(v != nil && v.Kind() == types.LocalVar) {
			return nil
		}
		define, _ := fix.Declaration(v)[1].(*ast.AssignStmt)
		if !fix.Require(define != nil && len(define.Lhs) == 1) {
			return nil
		}
		expr = define.Rhs[0]
	}
	if expr == nil {
		return nil
	}
	isString := func(t types.Type) bool { return t != nil && types.Identical(t, types.Typ[types.String]) }
	if !fix.Require(isString(id.Type) && isString(fix.Info.TypeOf(expr))) {
		return nil
	}
	orElse(fix, expr, func(pos token.Pos) string { return fix.Spell(id, pos) })
	return fix
}

// orElse makes expr the fallback for when what first spells is empty.
func orElse(fix *edit.Fix, expr ast.Expr, first func(token.Pos) string) {
	stmt, _ := fix.Statement(expr)
	if define, ok := stmt.(*ast.AssignStmt); ok && define.Tok == token.DEFINE && len(define.Lhs) == 1 && define.Rhs[0] == expr {
		name := fix.Text(define.Lhs[0])
		fix.After(stmt, fmt.Sprintf("if %s == \"\" {\n%[1]s = %s\n}", name, fix.Text(expr)))
		fix.Replace(expr, first(stmt.Pos()))
		return
	}
	switch stmt.(type) {
	case *ast.IfStmt, *ast.ForStmt, *ast.SwitchStmt:
		fix.Require(false)
	}
	name := fix.Fresh(expr, "id", "callID")
	fix.Before(expr, fmt.Sprintf("%s := %s\nif %[1]s == \"\" {\n%[1]s = %[3]s\n}", name, first(stmt.Pos()), fix.Text(expr)))
	fix.Replace(expr, name)
}

// A rebuilt is a call that is made from a slot.
type rebuilt struct {
	*model.Build
	slot *flow.Value
}

// capture keeps the id in the slot, adding a field for it if need be, and copies it to the rebuilt call.
func capture(c *rule.Check, join, named *model.Move, id *flow.Value, to *rebuilt) *edit.Fix {
	at := join.Node
	if to != nil {
		at = to.Node()
	}
	fix, slot := c.NewFix(at, "Keep the id"), model.SlotType(join.At.Place)
	if !fix.Require(flow.StructOf(slot) != nil && id.Type != nil && flow.Pointee(id.Type) == types.Typ[types.String]) {
		return nil
	}
	field := "id"
	if n := model.FieldFor(slot, model.ID); n >= 0 {
		field = flow.StructOf(slot).Field(n).Name()
		fix.Require(flow.StructOf(slot).Field(n).Type() == types.Typ[types.String] && !c.Model.Assigned(flow.StructOf(slot).Field(n)))
	} else {
		if flow.StructOf(slot).Field(0).Exported() && flow.StructOf(slot).Tag(0) == "" {
			field = "ID"
		}
		fix.AddField(slot, field, "string")
	}

	if join.Part.Call.Dialect == model.Chat {
		captureBeside(c, fix, join, id, field)
	} else {
		captureAtStart(fix, named, id, slot, field)
	}
	if to != nil {
		kept := func(pos token.Pos) string {
			slot := to.slot
			if slot.Kind == flow.Deref && !fix.CanSpell(slot, pos) {
				slot = slot.Base
			}
			return fix.Spell(slot, pos) + "." + field
		}
		if given := to.Given[model.ID]; len(given) > 0 && fix.Require(given[0].Expr != nil) {
			orElse(fix, given[0].Expr, kept)
			return fix
		}
		setID(fix, to.Build, func(t types.Type, pos token.Pos) string {
			return fix.Convert(kept(pos), types.Typ[types.String], t, pos)
		})
	}
	return fix
}

// captureBeside keeps the id of any fragment that has one.
func captureBeside(c *rule.Check, fix *edit.Fix, join *model.Move, id *flow.Value, field string) {
	// The first fragment has the id and often no arguments, so go outside tests for those.
	stmt, _ := fix.Statement(join.Node)
	for scope := join.Scope; scope.Kind == flow.Branch; scope = scope.Parent.Parent {
		test, ok := scope.Parent.Node.(*ast.IfStmt)
		if !ok || !slices.ContainsFunc(join.FactsBeyond(scope.Parent.Start), func(fact *flow.Fact) bool {
			return fact.Mentions(func(v *flow.Value) bool { return v.Within(join.Part.Call.Value) })
		}) {
			break
		}
		stmt = test
	}
	fix.Require(!slices.ContainsFunc(join.FactsSince(join.Part.Call.Chunk.Start), func(fact *flow.Fact) bool {
		return fact.Node.Pos() < stmt.Pos() && (!c.Plain(fact, join.Part.Call) || fact.Mentions(c.Is(join.Part.Call, model.Args)))
	}))
	var target ast.Expr
	switch node := join.Node.(type) {
	case *ast.AssignStmt:
		target = node.Lhs[0]
	case *ast.CallExpr:
		target = node
	default:
		fix.Require(false)
		return
	}
	text := fix.Spell(id, stmt.Pos())
	cond := text + ` != ""`
	if flow.Is[*types.Pointer](id.Type) {
		cond, text = text+" != nil && *"+cond, "*"+text
	}
	fix.Require(fix.Visible(target, stmt.Pos()))
	fix.Before(stmt, fmt.Sprintf("if %s {\n%s.%s = %s\n}", cond, holderText(fix, target, model.SlotType(join.At.Place)), field, text))
}

// captureAtStart keeps the id where the event that opens a call has its name kept.
func captureAtStart(fix *edit.Fix, named *model.Move, id *flow.Value, slot types.Type, field string) {
	text := fix.Spell(id, named.Node.Pos())
	fix.Require(!flow.Is[*types.Pointer](id.Type))
	switch node := named.Node.(type) {
	case *ast.KeyValueExpr:
		for _, outer := range fix.Path(node) {
			if literal, ok := outer.(*ast.CompositeLit); ok && types.Identical(flow.Pointee(fix.Info.TypeOf(literal)), slot) {
				fix.AddElement(literal, token.NoPos, field+": "+text)
				return
			}
		}
	case *ast.AssignStmt:
		fix.Before(node, fmt.Sprintf("%s.%s = %s", holderText(fix, node.Lhs[0], slot), field, text))
		return
	}
	fix.Require(false)
}
