package replay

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

// A step is one of two writes of the same text.
type step struct {
	model.Point
	node ast.Node
}

// routes returns the ways to two steps from the function that makes both.
func routes(first, second step) (one, other []ast.Node) {
	common := first.Scope
	for !common.Contains(second.Point) {
		common = common.Parent
	}
	return rule.Route(common, first.Point, first.node), rule.Route(common, second.Point, second.node)
}

// dropRepeat removes the write that does not always run or, if both do, the second.
// It returns where the function that makes both writes makes the second.
func dropRepeat(c *rule.Check, first, second step, buffer ast.Expr, piece *model.Value) (ast.Node, *edit.Fix) {
	one, other := routes(first, second)
	fix := c.Edit.NewFix(other[0], "Drop the repeat")
	drop := other
	if !first.Dominates(second.Point) {
		drop = one
		gap{fix, one[:1], other[:1], second.Point, buffer, piece}.account(nil)
	}
	// A helper may do more than append, or append only sometimes, so the other call must be just the same.
	fix.Require(len(drop) == 1 && (len(other) == 1 || drop[0] == other[0]) || fix.Same(one[0], other[0]))
	if call, ok := drop[0].(*ast.CallExpr); ok {
		fix.Require(!slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return !fix.Pure(arg) }))
	}
	stmt, block := fix.Statement(fix.Whole(drop[0]))
	if test, ok := fix.Parent(block).(*ast.IfStmt); ok && len(edit.Statements(block)) == 1 {
		if test.Else == nil && test.Init == nil && fix.Pure(test.Cond) {
			stmt = test
		}
	}
	fix.Remove(stmt)
	return other[0], fix
}

// seedEmpty starts the slot without the text that join adds.
func seedEmpty(c *rule.Check, seed, join *model.Move) *edit.Fix {
	fix := c.Edit.NewFix(join.Node, "Start the call with empty arguments")
	one, other := routes(step{seed.Point, seed.Node}, step{join.Point, join.Node})
	fix.OnlyFrom(other[0], seed.Node)
	gap{fix, one, other, join.Point, c.Buffer(join.Node), join.Source}.account(cmp.Or(seed.At.Filed, seed.Store).Node)
	if seed.Role == model.Args {
		dropSeed(fix, seed)
	} else {
		blankCopy(fix, seed, join)
	}
	return fix
}

// dropSeed removes the write that gives a new slot the arguments.
func dropSeed(fix *edit.Fix, seed *model.Move) {
	if !fix.Require(seed.Expr != nil && fix.Pure(seed.Expr)) {
		return
	}
	text := fix.Info.TypeOf(seed.Expr)
	fix.Require(gotype.IsString(text) || gotype.Is[*types.Slice](text))
	if element, ok := seed.Node.(*ast.KeyValueExpr); ok {
		fix.RemoveElement(element)
	} else if _, isBuffer := seed.Node.(*ast.CallExpr); isBuffer && gotype.IsBuilder(seed.Place.Type) {
		fix.Replace(seed.Expr, emptyText(text))
	} else if assign, ok := seed.Node.(*ast.AssignStmt); fix.Require(ok && len(assign.Lhs) == 1 &&
		assign.Tok == token.ASSIGN) {
		// The write may also be what empties a buffer that is used again.
		fix.Replace(seed.Expr, emptyText(text))
	}
}

// blankCopy blanks the arguments in a copy of the fragment. They must be its own, and not behind a pointer.
func blankCopy(fix *edit.Fix, seed, join *model.Move) {
	path := ""
	for step := join.Source; step != seed.Source; step = step.Base {
		if !fix.Require(step.IsField() && step.Var != nil) {
			return
		}
		path = "." + step.Var.Name() + path
	}
	empty := emptyText(join.Source.Type)
	expr, address := seed.Expr, ""
	if copied := seed.Place.Var; seed.Place.IsVariable() && copied != nil {
		if assign, ok := seed.Node.(*ast.AssignStmt); ok &&
			(join.Expr == nil || len(fix.Uses(copied, join.Expr)) == 0) {
			// The copy must be for the slot alone.
			fix.Account(fix.MentionsOf(copied).Uses(), func(use edit.Use) bool {
				return use.Pos() < join.Node.End() || use.Kind == edit.Copied
			})
			fix.After(fix.Whole(assign), copied.Name()+path+" = "+empty)
			return
		}
		// The fragment's own variable is filed, so file a copy.
		if filed := seed.Place.StoredBy; fix.Require(len(filed) == 1) {
			expr = filed[0].Expr
		}
	}
	if pointer, ok := expr.(*ast.UnaryExpr); ok && pointer.Op == token.AND {
		expr, address = pointer.X, "&"
		fix.Splice(pointer.Pos(), pointer.X.Pos(), "")
	}
	if fix.Require(expr != nil && gotype.Is[*types.Struct](fix.Info.TypeOf(expr))) {
		name := fix.Fresh(expr, "first", "seed")
		fix.Before(expr, fmt.Sprintf("%s := %s\n%[1]s%[3]s = %s", name, fix.Text(expr), path, empty))
		fix.Replace(expr, address+name)
	}
}

func emptyText(t types.Type) string {
	if gotype.IsString(t) {
		return `""`
	}
	return "nil"
}

// freshAccumulator finds the call that feeds item back, and passes it an empty map in the place of table.
func freshAccumulator(c *rule.Check, move *model.Move, item *model.Store, table *model.Value) (ast.Node, *edit.Fix) {
	const title = "Pass an empty accumulator"
	var feeds *model.Scope
	for scope := move.Scope; !scope.Contains(item.Point); scope = scope.Parent {
		if scope.Call != nil {
			feeds = scope
		}
	}
	if feeds == nil {
		return move.Node, c.Edit.NewFix(move.Node, "Use the rebuilt calls as they are")
	}
	fix, call := c.Edit.NewFix(feeds.Call, title), feeds.Call
	i := slices.Index(feeds.Args, table) - (len(feeds.Args) - len(call.Args))
	if fix.Require(i >= 0 && slices.Contains(feeds.Args, table) && gotype.KeyOf(table.Type) != nil) {
		accountAccumulator(fix, call, call.Args[i])
		fix.Replace(call.Args[i], fix.Type(fix.Info.TypeOf(call.Args[i]), call.Pos())+"{}")
	}
	return call, fix
}

// accountAccumulator spoils the fix if the caller needs what call leaves in table, or call needs what only table has.
func accountAccumulator(fix *edit.Fix, call *ast.CallExpr, table ast.Expr) {
	callee, v := fix.Reach(fix.Callee(call)), fix.Target(table)
	if !fix.Require(v != nil && v.Kind() == types.LocalVar) {
		return
	}
	stmt, _ := fix.Statement(call)
	_, returns := stmt.(*ast.ReturnStmt)
	fix.Account(fix.MentionsOf(v).Uses(), func(use edit.Use) bool {
		if use.Kind == edit.Copied && use.Expr != table {
			_, passed := use.In.(*ast.CallExpr)
			return passed && use.Pos() < call.Pos()
		}
		return use.Expr == table || use.Pos() < call.Pos() || returns && use.Pos() > stmt.End()
	})
	written := fix.Changed(callee)
	for _, node := range callee.Nodes {
		if element, ok := node.(*ast.KeyValueExpr); ok {
			written = append(written, element.Key)
		}
	}
	for _, field := range edit.Fields(gotype.ElemOf(v.Type())) {
		restored := slices.ContainsFunc(written, func(place ast.Expr) bool { return fix.Names(place, field) })
		fix.Account(fix.MentionsOf(field).Uses(), func(use edit.Use) bool { return restored || !callee.Has(use.Expr) })
	}
}
