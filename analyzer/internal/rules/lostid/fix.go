package lostid

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/edit"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/libcall"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

// spellID returns the id at a node as a value of type to.
func spellID(fix *edit.Fix, id *model.Value, to types.Type, at ast.Node) string {
	text := rule.Spell(fix, id, at)
	switch {
	case gotype.IsBuilder(id.Type):
		return text + ".String()"
	case to == nil || !fix.Require(id.Type != nil):
		return text
	case gotype.Is[*types.Pointer](to) && types.Identical(gotype.Pointee(to), id.Type):
		// The variable that it is a field of may be one for the whole loop.
		name := fix.Fresh(at, "id", "callID")
		stmt, _ := fix.Statement(at)
		fix.Before(stmt, name+" := "+rule.Spell(fix, id, stmt))
		return "&" + name
	}
	return fix.Convert(text, id.Type, to, at.Pos())
}

// setID gives b's id field the value that text spells at a node.
func setID(fix *edit.Fix, b *model.Build, text func(to types.Type, at ast.Node) string) {
	literal, _ := b.Node().(*ast.CompositeLit)
	if b.Type == nil {
		if fix.Require(literal != nil) {
			fix.AddElement(literal, token.NoPos, `"id": `+text(gotype.ElemOf(b.Value.Type), literal))
		}
		return
	}
	fields, n := gotype.StructOf(b.Type), model.FieldFor(b.Type, model.ID)
	field := fields.Field(n)
	accountIdentity(fix, b.Type)
	if literal != nil {
		fix.AddElement(literal, elementAfter(literal, fields, n), field.Name()+": "+text(field.Type(), literal))
		return
	}
	first, _ := b.First().Node.(*ast.AssignStmt)
	if fix.Require(first != nil) {
		fix.Before(first, fmt.Sprintf("%s.%s = %s", fix.Text(holderOf(fix, first.Lhs[0], b.Type)), field.Name(),
			text(field.Type(), first)))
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

// holderOf returns the part of a selector chain that has type holder.
func holderOf(fix *edit.Fix, expr ast.Expr, holder types.Type) ast.Expr {
	for {
		if t := fix.Info.TypeOf(expr); t != nil && types.Identical(gotype.Pointee(t), holder) {
			fix.Require(fix.Pure(expr))
			return expr
		}
		switch outer := ast.Unparen(expr).(type) {
		case *ast.SelectorExpr:
			expr = outer.X
		case *ast.CallExpr:
			expr = outer.Fun
		default:
			fix.Require(false)
			return expr
		}
	}
}

func copyID(c *rule.Check, b *model.Build, at ast.Node, id *model.Value) *edit.Fix {
	fix := c.Edit.NewFix(at, "Copy the id")
	fix.Require(model.HasOneID(id.Owner) && model.HasOneID(b.Type))
	if given := b.Given[model.ID]; len(given) > 0 {
		blank, literal := given[0].Value.Node.(*ast.BasicLit)
		if fix.Require(literal && edit.Contains(at, blank)) {
			accountIdentity(fix, b.Type)
			fix.Replace(blank, spellID(fix, id, fix.Info.TypeOf(blank), blank))
		}
	} else if fix.Require(at == b.Node()) {
		setID(fix, b, func(to types.Type, at ast.Node) string { return spellID(fix, id, to, at) })
	}
	return fix
}

// accountIdentity spoils the fix if the package tells calls of type t apart by all their fields,
// as a check for a repeated call does. With their ids, no two would be alike.
//
//	if call == last {
//	seen[fmt.Sprint(call)] = true
func accountIdentity(fix *edit.Fix, t types.Type) {
	fix.Account(fix.WholeUses(t), func(use edit.Use) bool {
		call, _ := use.In.(*ast.CallExpr)
		if use.Kind == edit.Encoded && omitsID(t) && isBare(fix.Info.TypeOf(use.Expr), t) {
			return false // the line would gain a key
		}
		if use.Is(edit.Passed, edit.Encoded) && call != nil {
			return !isFingerprint(fix, call)
		}
		return !use.Is(edit.Compared, edit.Key)
	})
}

func omitsID(t types.Type) bool {
	n := model.FieldFor(t, model.ID)
	return n >= 0 && strings.Contains(gotype.StructOf(t).Tag(n), ",omit")
}

// isBare reports whether outer is a call or a list of calls, and so no request.
func isBare(outer, call types.Type) bool {
	return types.Identical(gotype.Pointee(outer), call) || types.Identical(gotype.Pointee(gotype.ElemOf(outer)), call)
}

// isFingerprint reports whether the text that call returns is compared, hashed or used as a key.
func isFingerprint(fix *edit.Fix, call *ast.CallExpr) bool {
	text := fix.Follow()
	if assign, ok := fix.Parent(call).(*ast.AssignStmt); ok && len(assign.Rhs) == 1 {
		text.AddPlace(assign.Lhs[0])
	} else {
		text.Add(call)
	}
	return text.Any(func(use edit.Use) bool {
		if t := fix.Info.TypeOf(use.Expr); !gotype.IsBytes(t) && !gotype.IsString(t) {
			return false
		}
		if user, ok := use.In.(*ast.CallExpr); ok && libcall.Hashes.Has(fix.Name(user)) {
			return true
		}
		return use.Kind == edit.Key || use.Kind == edit.Compared && use.Other != nil && text.Gives(use.Other)
	})
}
