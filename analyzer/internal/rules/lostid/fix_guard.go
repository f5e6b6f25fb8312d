package lostid

import (
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/edit"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

// guard skips the write for fragments that have nothing to write.
func guard(c *rule.Check, move *model.Move) *edit.Fix {
	fix, call := c.Edit.NewFix(move.Node,
		fmt.Sprintf("Keep the %s when a fragment has none", move.Role)), move.Call
	if !fix.Require(move.Expr != nil && fix.Pure(move.Expr) &&
		gotype.IsString(fix.Info.TypeOf(move.Expr))) {
		return fix
	}
	fix.OnlyFor(rule.Handler(call), move.Expr)
	assign, _ := move.Node.(*ast.AssignStmt)
	if assign == nil {
		if element, _ := move.Node.(*ast.KeyValueExpr); fix.Require(element != nil && fix.Go("go1.22")) {
			accountReaders(fix, element.Key, move)
			old := rule.Spell(fix, move.At.Place, move.Expr)
			fix.Replace(move.Expr, fmt.Sprintf("%s.Or(%s, %s)", fix.Import("cmp", move.Expr.Pos()),
				fix.Text(move.Expr), old))
		}
		return fix
	}
	if len(assign.Lhs) > 1 {
		split(fix, assign, move)
		return fix
	}
	accountReaders(fix, assign.Lhs[0], move)
	cond := fix.Text(move.Expr) + ` != ""`
	if test, ok := fix.Parent(fix.Parent(assign)).(*ast.IfStmt); ok && test.Else == nil && len(test.Body.List) == 1 {
		if or, ok := test.Cond.(*ast.BinaryExpr); !ok || or.Op != token.LOR {
			fix.Insert(test.Cond.End(), " && "+cond)
			return fix
		}
	}
	fix.Guard(assign, cond)
	return fix
}

// accountReaders spoils the fix if the code for a fragment reads the place back, and so may take it for the
// fragment's own.
//
//	c.ID = tc.ID
//	if c.ID != "" {
//		announce(c) // once for each call
func accountReaders(fix *edit.Fix, place ast.Expr, move *model.Move) {
	call := move.Call
	handler, sources := fix.Reach(rule.Handler(call)), rule.Sources(fix, call)
	fix.Require(!fix.HandsOut(handler, place, sources))
	fix.Account(fix.Mentions(place).Uses(), func(use edit.Use) bool {
		if use.Depth > 0 || !sameKey(fix, place, use.Expr) {
			return true
		}
		return use.Is(edit.Written, edit.Logged) || !handler.Has(use.Expr) ||
			slices.Contains(sources, fix.Bare(use.Expr))
	})
}

// sameKey reports whether two places may be one, unlike call["id"] and call["name"].
func sameKey(fix *edit.Fix, place, other ast.Expr) bool {
	a, _ := place.(*ast.IndexExpr)
	b, _ := fix.Bare(other).(*ast.IndexExpr)
	return a == nil || b == nil || fix.Info.Types[a.Index].Value == nil || fix.Same(a.Index, b.Index)
}

// split makes a statement of each pair in a tuple assignment, and guards those of the id and the name.
func split(fix *edit.Fix, assign *ast.AssignStmt, write *model.Move) {
	if !fix.Require(len(assign.Lhs) == len(assign.Rhs) && assign.Tok == token.ASSIGN) {
		return
	}
	call := write.Call
	var lines []string
	for i, value := range assign.Rhs {
		n := slices.IndexFunc(call.Moves, func(move *model.Move) bool {
			return move.Node == assign && move.Expr == value && move.Exact
		})
		line := fix.Text(assign.Lhs[i]) + " = " + fix.Text(value)
		if n >= 0 && (call.Moves[n].Role == model.ID || call.Moves[n].Role == model.Name) {
			fix.Require(gotype.IsString(fix.Info.TypeOf(value)))
			accountReaders(fix, assign.Lhs[i], write)
			line = fmt.Sprintf("if %s != \"\" {\n%s\n}", fix.Text(value), line)
		}
		// The order must not matter: each value is a constant or comes from the fragment, and no target picks another.
		fix.Require(fix.Pure(value) &&
			(n >= 0 || len(fix.Variables(value)) == 0 || fix.Root(value) == fix.Root(write.Expr)))
		fix.Require(!slices.ContainsFunc(assign.Lhs[i+1:], func(later ast.Expr) bool {
			return slices.Contains(fix.Variables(later), fix.Target(assign.Lhs[i]))
		}))
		lines = append(lines, line)
	}
	fix.Replace(fix.Whole(assign), strings.Join(lines, "\n"))
}
