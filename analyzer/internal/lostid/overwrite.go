package lostid

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/edit"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/flow"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

// checkOverwrite reports an id or a name that each fragment writes over the last.
func checkOverwrite(c *rule.Check, move *model.Move) {
	call, role := move.Part.Call, move.Part.Role
	if !move.Kept || !move.Exact || role != model.ID && role != model.Name || call.Dialect != model.Chat || !call.Fragment || move.IsNew() {
		return
	}
	joined := slices.ContainsFunc(call.Moves, func(join *model.Move) bool {
		return join.IsJoin() && (move.Reaches(join.Point) || join.Reaches(move.Point))
	})
	if !joined || !call.Raw && c.Member(call, model.Index) == nil {
		return
	}
	if move.Op == flow.Append && role == model.ID {
		c.ReportStrict(move.Node, "%s is appended to the id, so a server that repeats it doubles it", rule.Quote(move.Part.Value))
	}
	if move.Op != flow.Set || move.Place.Bare().Kind == flow.Elem && move.Place.Bare().Key == move.Value || guarded(c, move) || model.IsOpen(call.Value) {
		return
	}
	c.Report(move.Node, guard(c, move), "every fragment overwrites %s, and all but the first have an empty %s, so the call loses its %s",
		rule.Quote(move.Place), rule.Quote(move.Part.Value), role)
}

// guarded reports whether something may keep later fragments from the write.
func guarded(c *rule.Check, move *model.Move) bool {
	call := move.Part.Call
	unusual := func(p flow.Point) bool {
		return slices.ContainsFunc(p.FactsSince(call.Chunk.Start), func(fact *flow.Fact) bool { return !c.Plain(fact, call) })
	}
	// The value may have been picked under a guard, and a choice of it and the old one is not exact.
	return unusual(move.Point) || move.Knows(func(fact *flow.Fact) bool {
		return fact.Exists() != nil && flow.Is[*types.Pointer](fact.Exists().Type) && fact.Exists() == move.Part.Value && !call.Raw
	})
}

// guard skips the write for fragments that have nothing to write.
func guard(c *rule.Check, move *model.Move) *edit.Fix {
	fix := c.NewFix(move.Node, fmt.Sprintf("Keep the %s when a fragment has none", move.Part.Role))
	if !fix.Require(move.Expr != nil && fix.Pure(move.Expr) && flow.IsBasic(fix.Info.TypeOf(move.Expr), types.IsString)) {
		return nil
	}
	assign, _ := move.Node.(*ast.AssignStmt)
	if assign == nil {
		_, inLiteral := move.Node.(*ast.KeyValueExpr)
		fix.Require(inLiteral && fix.Go("go1.22"))
		pos := move.Expr.Pos()
		fix.Replace(move.Expr, fmt.Sprintf("%s.Or(%s, %s)", fix.Import("cmp", pos), fix.Text(move.Expr), fix.Spell(move.At.Place, pos)))
		return fix
	}
	if len(assign.Lhs) > 1 {
		split(fix, assign, move.Part.Call)
		return fix
	}
	cond := fix.Text(move.Expr) + ` != ""`
	if test, ok := fix.Path(assign)[2].(*ast.IfStmt); ok && test.Else == nil && len(test.Body.List) == 1 {
		if or, ok := test.Cond.(*ast.BinaryExpr); !ok || or.Op != token.LOR {
			fix.Insert(test.Cond.End(), " && "+cond)
			return fix
		}
	}
	fix.Guard(assign, cond)
	return fix
}

// split makes a statement of each pair in a tuple assignment, and guards those of the id and the name.
func split(fix *edit.Fix, assign *ast.AssignStmt, call *model.Call) {
	if !fix.Require(len(assign.Lhs) == len(assign.Rhs) && assign.Tok == token.ASSIGN) {
		return
	}
	var lines []string
	for i, value := range assign.Rhs {
		// The order must not matter, so each value is a part of the fragment or a constant.
		n := slices.IndexFunc(call.Moves, func(move *model.Move) bool { return move.Node == assign && move.Expr == value && move.Exact })
		fix.Require(fix.Pure(value) && (n >= 0 || fix.Info.Types[value].Value != nil ||
			slices.ContainsFunc(call.Value.Members(), func(member *flow.Value) bool {
				return slices.ContainsFunc(member.Uses, func(use flow.Use) bool { return use.Node == value })
			})))
		line := fix.Text(assign.Lhs[i]) + " = " + fix.Text(value)
		if n >= 0 && (call.Moves[n].Part.Role == model.ID || call.Moves[n].Part.Role == model.Name) {
			fix.Require(flow.IsBasic(fix.Info.TypeOf(value), types.IsString))
			line = fmt.Sprintf("if %s != \"\" {\n%s\n}", fix.Text(value), line)
		}
		lines = append(lines, line)
	}
	fix.Replace(fix.Whole(assign), strings.Join(lines, "\n"))
}
