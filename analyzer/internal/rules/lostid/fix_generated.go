package lostid

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/edit"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/libcall"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

// preferSource keeps the generator for calls that come without an id.
func preferSource(c *rule.Check, given model.Given, id *model.Value) *edit.Fix {
	fix := c.Edit.NewFix(given.Node, "Generate an id only when the call has none")
	if !fix.Require(given.Expr != nil) {
		return fix
	}
	generator := whereMade(fix, given.Expr)
	if fix.Require(isString(id.Type) && isString(fix.Info.TypeOf(generator))) {
		orElse(fix, generator, func(at ast.Node) string { return rule.Spell(fix, id, at) })
	}
	return fix
}

func isString(t types.Type) bool { return t != nil && types.Identical(t, types.Typ[types.String]) }

// whereMade returns the expression that gives a variable its value, so that the variable's other uses agree.
func whereMade(fix *edit.Fix, expr ast.Expr) ast.Expr {
	if address, ok := expr.(*ast.UnaryExpr); ok && address.Op == token.AND {
		expr = address.X
	}
	name, _ := expr.(*ast.Ident)
	if name == nil || fix.Target(name) == nil {
		return expr
	}
	define, _ := fix.Parent(fix.Declaration(fix.Target(name))).(*ast.AssignStmt)
	if !fix.Require(define != nil && len(define.Lhs) == 1) {
		return expr
	}
	fix.Account(fix.Mentions(name).Uses(), func(use edit.Use) bool {
		return use.Kind != edit.Written || use.In == define
	})
	return define.Rhs[0]
}

// orElse makes generator the fallback for when what first spells is empty.
func orElse(fix *edit.Fix, generator ast.Expr, first func(ast.Node) string) {
	accountGenerator(fix, generator)
	stmt, _ := fix.Statement(generator)
	if define, ok := stmt.(*ast.AssignStmt); ok && define.Tok == token.DEFINE &&
		slices.Equal(define.Rhs, []ast.Expr{generator}) {
		name := fix.Text(define.Lhs[0])
		fix.After(stmt, fmt.Sprintf("if %s == \"\" {\n%[1]s = %s\n}", name, fix.Text(generator)))
		fix.Replace(generator, first(stmt))
		return
	}
	switch stmt.(type) {
	case *ast.IfStmt, *ast.ForStmt, *ast.SwitchStmt:
		fix.Require(false)
	}
	name := fix.Fresh(generator, "id", "callID")
	fix.Before(generator, fmt.Sprintf("%s := %s\nif %[1]s == \"\" {\n%[1]s = %[3]s\n}", name, first(stmt),
		fix.Text(generator)))
	fix.Replace(generator, name)
}

// accountGenerator spoils the fix if the package relies on the form of a generated id, makes the
// same id again elsewhere, or needs what else the generator does.
func accountGenerator(fix *edit.Fix, generator ast.Expr) {
	region, id := fix.Reach(generator), fix.Follow(generator)
	fix.Account(id.Uses(), func(use edit.Use) bool {
		call, _ := use.In.(*ast.CallExpr)
		return !use.Is(edit.Sliced, edit.Subscripted) && (call == nil || !libcall.Parsers.Has(fix.Name(call)))
	})
	for _, changed := range fix.Effects(region) {
		fix.Account(fix.Mentions(changed).Uses(), func(use edit.Use) bool {
			return use.Kind == edit.Written || region.Has(use.Expr)
		})
	}
	if !fix.Pure(generator) {
		return
	}
	// A twin that becomes the id of another call like this one is a finding of its own.
	//
	//	Message{Role: "tool", ToolCallID: fmt.Sprintf("call_%d", i)}
	for _, twin := range fix.Twins(generator) {
		fix.Require(fix.Follow(twin).Any(func(use edit.Use) bool {
			return use.Kind == edit.Copied && use.To != nil && use.To.IsField() &&
				id.Any(func(own edit.Use) bool { return own.Kind == edit.Copied && own.To == use.To })
		}))
	}
}
