package fragment

import (
	"fmt"
	"go/ast"
	"go/token"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/edit"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

// appendInstead joins the pieces that move writes over each other.
func appendInstead(c *rule.Check, move *model.Move) *edit.Fix {
	fix := c.Edit.NewFix(move.Node, "Append the piece")
	assign, _ := move.Node.(*ast.AssignStmt)
	if !fix.Require(assign != nil && len(assign.Lhs) == 1 && assign.Tok == token.ASSIGN && move.Expr != nil) {
		return fix
	}
	buffer := assign.Lhs[0]
	fix.OnlyFor(move.Call.Chunk.Node, move.Expr)
	fix.Require(!hidesMore(move))
	accountReaders(fix, assign, move.Call)
	if startsAsPlaceholder(c, fix, buffer, move) {
		b := fix.Buffer(buffer)
		fix.Before(assign, fmt.Sprintf("if %s == \"{}\" {\n%s\n}", b.Content, b.Empty))
		// An empty piece used to replace the {} too; only a test for it shows that the {} is meant to stay.
		fix.Require(move.Knows(func(fact *model.Fact) bool { return fact.Filled == move.Source }))
	}
	switch target := fix.Info.TypeOf(buffer); {
	case gotype.IsString(target):
		fix.Insert(assign.TokPos, "+")
	case fix.Require(gotype.IsBytes(target) && fix.Pure(buffer)):
		fix.Insert(move.Expr.Pos(), fix.Builtin("append", assign.Pos())+"("+fix.Text(buffer)+", ")
		fix.Insert(move.Expr.End(), "...)")
	}
	return fix
}

// hidesMore reports whether writing over the buffer hides another mistake, which appending would bring out.
func hidesMore(move *model.Move) bool {
	call := move.Call
	if move.At.Slot != nil && call.Format == model.Chat {
		if basis := move.Key.Basis; basis != model.ByIndex && basis != model.Remapped {
			return true
		}
	}
	return rule.Turns(move) != nil || slices.ContainsFunc(call.Moves, func(other *model.Move) bool {
		if other == move || !other.Kept {
			return false
		}
		if role := other.Role; role == model.ID || role == model.Name {
			// Each fragment overwrites the id or the name too.
			return call.Format == model.Chat && !other.IsNew() && len(other.FactsBeyond(move.Point)) == 0
		}
		// The slot starts with the piece too.
		return other.Role != model.Index && other.At.Covers(move.At.Cell) && other.Reaches(move.Point)
	})
}

// accountReaders spoils the fix if the code for a fragment reads the buffer back, and so takes it for the latest piece.
func accountReaders(fix *edit.Fix, write *ast.AssignStmt, call *model.Call) {
	handler := rule.Handler(call)
	if call.Format != model.Chat {
		// Each kind of event has a branch of its own.
		_, handler = fix.Statement(write)
		if clause := edit.Enclosing[*ast.CaseClause](fix, write); clause != nil {
			handler = clause
		}
	}
	region, sources := fix.Reach(handler), rule.Sources(fix, call)
	fix.Require(!fix.HandsOut(region, write.Lhs[0], sources))
	fix.Account(fix.Mentions(write.Lhs[0]).Uses(), func(use edit.Use) bool {
		return use.Kind == edit.Written || !region.Has(use.Expr) || slices.Contains(sources, fix.Bare(use.Expr))
	})
}

// startsAsPlaceholder reports whether the buffer starts as {}. It spoils the fix if it starts as any other
// text, or if nothing gives each call an empty one.
func startsAsPlaceholder(c *rule.Check, fix *edit.Fix, buffer ast.Expr, move *model.Move) (placeholder bool) {
	chunk, renewed := fix.Reach(move.Call.Chunk.Node), move.At.Slot != nil
	fix.Account(fix.Mentions(buffer).Uses(), func(use edit.Use) bool {
		if use.Kind != edit.Written || use.In == move.Node || !chunk.Has(use.Expr) {
			return true
		}
		i := slices.IndexFunc(c.Moves, func(other *model.Move) bool {
			return other.Node == use.In && other.Role == model.Args
		})
		switch {
		case fix.Empties(use):
			renewed = true
		case use.Other != nil && fix.IsConstant(use.Other, `"{}"`):
			placeholder = true
		case i < 0:
			// A copy of the buffer is no start.
			return use.Other != nil && fix.Target(use.Other) == fix.Target(buffer)
		case c.Moves[i].Call.Format == model.Blocks && c.Moves[i].Part().IsOpening(c.Moves[i].Point):
			placeholder = true
		default:
			return c.Moves[i].Exact
		}
		return true
	})
	another := func(reset model.Reset) bool { return reset.Node != move.Node && reset.How != model.Unseen }
	fix.Require(renewed || slices.ContainsFunc(c.Resets(move.At, move.Call, move.Call.Chunk), another))
	return placeholder
}
