package wrongindex

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/edit"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

// copyIndex gives an outgoing fragment its source's index, in the place of given if that is not nil.
func copyIndex(c *rule.Check, b *model.Build, given *model.Given) *edit.Fix {
	at, call := b.Node(), b.Source
	if given != nil {
		at = given.Node
	}
	// A block's index counts text too, so it would leave gaps.
	if call.Format != model.Chat && call.Format != model.Ollama {
		fix := c.Edit.NewFix(at, "Number the calls through the whole stream")
		fix.Require(false)
		return fix
	}
	fix, n := c.Edit.NewFix(at, useIndex), model.FieldFor(b.Type, model.Index)
	if !fix.Require(n >= 0 && (given == nil || given.Expr != nil)) {
		return fix
	}
	field := edit.Fields(b.Type)[n]
	fix.OnlyFrom(rule.Handler(call), at)
	if given == nil {
		addIndex(c, fix, call, at, field)
		return fix
	}
	// A number that also picks the call's slot must change there too.
	key := c.KeyOf(given.Value, call)
	if key.Basis != model.ByConstant && call.Moved(func(m *model.Move) bool { return m.FillsSlot() && m.Key == key }) {
		return rekey(c, at, key, call)
	}
	values := writesOf(fix, field, rule.Handler(call), given.Expr)
	if !fix.Require(len(values) > 0) {
		return fix
	}
	return c.Edit.Common(values[0], func() *edit.Fix {
		replaceIndexes(c, fix, call, values, field)
		return fix
	})
}

// writesOf returns all the values that handler gives field, which must be alike: a call's
// head and its arguments are often sent apart, and must not get different indexes.
func writesOf(fix *edit.Fix, field *types.Var, handler ast.Node, like ast.Expr) (values []ast.Expr) {
	region := fix.Reach(handler)
	fix.Account(fix.MentionsOf(field).Uses(), func(use edit.Use) bool {
		if use.Kind != edit.Written || !region.Has(use.Expr) {
			return true
		}
		values = append(values, use.Other)
		return use.Other != nil && types.ExprString(use.Other) == types.ExprString(like) && fix.Pure(use.Other)
	})
	if !fix.Require(slices.Contains(values, like)) {
		return nil
	}
	return values
}

// accountIndex accepts the readers of a field that is about to get a wire index, unless it would subscript a slice.
func accountIndex(fix *edit.Fix, field *types.Var, call *model.Call) {
	sources := rule.Sources(fix, call)
	fix.Account(fix.MentionsOf(field).Uses(), func(read edit.Use) bool {
		if read.Expr == nil || read.Kind == edit.Written || slices.Contains(sources, fix.Bare(read.Expr)) {
			return true
		}
		return !fix.Follow(read.Expr).Any(func(use edit.Use) bool {
			return use.Is(edit.Key, edit.Bound) && gotype.KeyOf(fix.Info.TypeOf(use.Other)) == nil
		})
	})
}

func addIndex(c *rule.Check, fix *edit.Fix, call *model.Call, at ast.Node, field *types.Var) {
	accountIndex(fix, field, call)
	if literal, _ := at.(*ast.CompositeLit); fix.Require(literal != nil) {
		stmt, _ := fix.Statement(at)
		fix.AddElement(literal, token.NoPos, field.Name()+": "+indexAs(c, fix, call, stmt, field.Type(), nil))
	}
}

func replaceIndexes(c *rule.Check, fix *edit.Fix, call *model.Call, values []ast.Expr, field *types.Var) {
	accountIndex(fix, field, call)
	// The number must not name the call anywhere else, as the key of a map does.
	handler := rule.Handler(call)
	keys := newKeyring(fix, handler, func(ast.Expr) bool { return false })
	for _, v := range fix.Variables(values[0]) {
		for _, mention := range fix.Uses(v, handler) {
			replaced := slices.ContainsFunc(values, func(value ast.Expr) bool { return edit.Contains(value, mention) })
			fix.Require(replaced || !gotype.IsBasic(v.Type(), types.IsInteger) || !keys.meansCall(mention))
		}
	}
	for _, value := range values {
		stmt, _ := fix.Statement(value)
		fix.Replace(value, indexAs(c, fix, call, stmt, field.Type(), value))
	}
}

// indexAs returns call's index as a value of type to, declaring a variable above stmt if need be.
// old, if not nil, is what a fragment without an index keeps.
func indexAs(c *rule.Check, fix *edit.Fix, call *model.Call, stmt ast.Node, to types.Type, old ast.Expr) string {
	x, number := findIndex(c, fix, call, stmt), gotype.Pointee(to)
	switch {
	case !fix.Require(x.typ != nil):
		return ""
	case !x.optional() && number == to:
		return x.value(to)
	case old == nil && types.AssignableTo(x.typ, to):
		return x.text
	}
	name := fix.Fresh(stmt, "index", "callIndex")
	fix.Before(stmt, x.declare(name, number, func() string {
		if old != nil && len(fix.Variables(old)) > 0 {
			kept := fix.Bare(old)
			return fix.Convert(fix.Text(kept), fix.Info.TypeOf(kept), number, stmt.Pos())
		}
		if key := call.Value.Key; key != nil && rule.CanSpell(fix, key, stmt) {
			return x.convert(rule.Spell(fix, key, stmt), number)
		}
		return x.convert("0", number)
	}))
	if number != to {
		return "&" + name
	}
	return name
}

// dropGuard makes an if statement copy index 0 too, if the copy is all that it does.
func dropGuard(c *rule.Check, call *model.Call, fact *model.Fact) *edit.Fix {
	fix := c.Edit.NewFix(fact.Node, "Copy index 0 too")
	test, _ := fix.Parent(fact.Node).(*ast.IfStmt)
	if !fix.Require(test != nil && test.Else == nil && test.Init == nil && fact.Cond.Node == test.Cond) {
		return fix
	}
	fix.OnlyFrom(rule.Handler(call), test)
	var targets []ast.Expr
	for _, stmt := range test.Body.List {
		assign, _ := stmt.(*ast.AssignStmt)
		if !fix.Require(assign != nil && len(assign.Lhs) == 1 && fix.Pure(assign.Rhs[0])) {
			return fix
		}
		if assign.Tok != token.DEFINE {
			targets = append(targets, assign.Lhs[0])
		}
	}
	if !fix.Require(len(targets) == 1) {
		return fix
	}
	// Nothing may take a missing index for the first call.
	region, sources := fix.Reach(rule.Handler(call)), rule.Sources(fix, call)
	fix.Account(fix.Mentions(targets[0]).Uses(), func(use edit.Use) bool {
		return !fix.TestsNil(use) || !region.Has(use.Expr) || slices.Contains(sources, use.Expr)
	})
	if cond, ok := test.Cond.(*ast.BinaryExpr); ok && cond.Op == token.GTR {
		// A negative index may stand for none.
		fix.Splice(cond.OpPos, cond.OpPos+1, ">=")
	} else {
		fix.Unwrap(test)
	}
	return fix
}

// dropOption takes omitempty off the index of a fragment's type, if all that is encoded of that type is chunks.
func dropOption(c *rule.Check, m *model.Model, decl *ast.Field, fragment types.Type, tag string) *edit.Fix {
	fix := c.Edit.NewFix(decl, "Drop "+strings.TrimPrefix(tag, "index,"))
	// Another package may put an exported type in a request, unless it is named for a stream.
	fix.Require(!m.ServesRequests(fragment) &&
		(model.IsPieceType(fragment) || !fix.Nameable(fragment) && !fix.Exposed(fragment)))
	fix.Account(fix.WholeUses(fragment), func(use edit.Use) bool {
		t := fix.Info.TypeOf(use.Expr)
		if use.Is(edit.Copied, edit.Decoded, edit.Compared, edit.Key, edit.Logged) ||
			!edit.Holds(t, fragment, edit.Encodes) {
			return true
		}
		return model.IsPieceType(fragment) || model.FragmentIn(t) != nil
	})
	fix.Require(strings.HasPrefix(decl.Tag.Value, "`"))
	fix.Replace(decl.Tag, strings.Replace(decl.Tag.Value, `json:"`+tag, `json:"index`, 1))
	return fix
}
