package replay

import (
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

// bufferOf returns the target of an append, if the append is a statement of its own and is for the fragment alone.
func bufferOf(c *rule.Check, fix *edit.Fix, move *model.Move) (buffer edit.Buffer, ok bool) {
	expr := c.Buffer(move.Node)
	if !fix.Require(expr != nil && move.Expr != nil) {
		return edit.Buffer{}, false
	}
	if !gotype.Is[*types.Slice](fix.Info.TypeOf(expr)) {
		fix.Whole(move.Node)
	}
	fix.OnlyFor(move.Call.Chunk.Node, move.Expr)
	// An offset into the text, such as how much was sent, would not survive its replacement.
	fix.Account(fix.Mentions(expr).Uses(), func(use edit.Use) bool {
		return use.Kind != edit.Sliced || fix.IsEmpty(use.In.(ast.Expr))
	})
	return fix.Buffer(expr), true
}

// replaceInstead empties the buffer before it takes the whole arguments, if the event has them.
func replaceInstead(c *rule.Check, move *model.Move) *edit.Fix {
	fix := c.Edit.NewFix(move.Node, "Replace the fragments with the whole")
	b, ok := bufferOf(c, fix, move)
	if !ok {
		return fix
	}
	accountContents(c, fix, move)
	assign, _ := move.Node.(*ast.AssignStmt)
	known := move.Knows(func(fact *model.Fact) bool { return fact.Filled == move.Source })
	switch {
	case assign != nil && assign.Tok == token.ADD_ASSIGN:
		fix.Splice(assign.TokPos, assign.TokPos+1, "")
		if !known {
			fix.Guard(assign, notEmpty(fix, move))
		}
	case known:
		fix.Before(move.Node, b.Empty)
	default:
		fix.Before(move.Node, fmt.Sprintf("if %s {\n%s\n}", notEmpty(fix, move), b.Empty))
	}
	return fix
}

// accountContents spoils the fix unless the buffer holds the arguments of one call and nothing else.
func accountContents(c *rule.Check, fix *edit.Fix, whole *model.Move) {
	var texts []ast.Node
	for _, move := range c.Moves {
		if move.Role == model.Args && move.Exact {
			texts = append(texts, move.Node)
		}
	}
	chunk, emptied := fix.Reach(whole.Call.Chunk.Node), false
	fix.Account(fix.Mentions(c.Buffer(whole.Node)).Uses(), func(use edit.Use) bool {
		if !chunk.Has(use.Expr) || !fix.Fills(use) {
			return true
		}
		if fix.Empties(use) {
			emptied = true
			return true
		}
		stmt := use.In
		if use.Kind == edit.Selected {
			stmt = fix.Parent(stmt)
		}
		return use.Other != nil && fix.Info.Types[use.Other].Value == nil && !edit.Adds(stmt) ||
			slices.ContainsFunc(texts, func(text ast.Node) bool { return edit.Contains(stmt, text) })
	})
	fix.Require(whole.At.Slot != nil || whole.At.Path != "" || emptied)
}

// notEmpty returns a test that the text which move appends is not empty.
func notEmpty(fix *edit.Fix, move *model.Move) string {
	expr := move.Expr
	if assign, ok := move.Node.(*ast.AssignStmt); ok && assign.Tok == token.ASSIGN {
		switch whole := expr.(type) {
		case *ast.CallExpr:
			expr = whole.Args[len(whole.Args)-1]
		case *ast.BinaryExpr:
			expr = whole.Y
		}
	}
	return fix.NotEmpty(expr)
}

// dropPlaceholder lets the first real text replace the {}, which a tool without parameters keeps.
func dropPlaceholder(c *rule.Check, at ast.Node, join *model.Move) *edit.Fix {
	fix := c.Edit.NewFix(at, "Drop the {} when the first fragment arrives")
	if b, ok := bufferOf(c, fix, join); ok && fix.Require(b.Content != "") {
		fix.Before(join.Node, fmt.Sprintf("if %s && %s == \"{}\" {\n%s\n}", notEmpty(fix, join), b.Content, b.Empty))
	}
	return fix
}
