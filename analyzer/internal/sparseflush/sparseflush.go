// Package sparseflush reports maps of calls that are read as if their indexes had no gaps.
package sparseflush

import (
	_ "embed"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/edit"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/flow"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

//go:embed page.md
var page string

// Rule returns the rule.
func Rule() rule.Rule { return rule.Rule{Name: "sparseflush", Page: page, Run: run} }

func run(c *rule.Check) {
	for _, flush := range c.Flushes() {
		if edit.KeyType(flush.Table.Type) == nil || !keyedByWire(c, flush) || c.Reported(flush.Node) {
			continue
		}
		table := rule.Quote(flush.Table)
		if flush.Counts && flush.Slot.Key == flush.Position {
			c.Report(flush.Node, rangeInstead(c, flush), "%s is keyed by wire index but read by counting to its length, so calls are lost when indexes start at 1 or skip", table)
		} else if uses := sizedSubscripts(c, flush); len(uses) > 0 {
			c.Report(flush.Node, countInstead(c, flush, uses), "the keys of %s subscript a slice of its length, which panics when indexes start at 1 or skip", table)
		}
	}
}

func keyedByWire(c *rule.Check, flush model.Flush) bool {
	return !slices.ContainsFunc(flush.Fillers, func(move *model.Move) bool {
		return c.Model.TraceOf(move).SlotKey(move).Basis != model.ByIndex || move.Part.Call.Dialect != model.Chat && takesEveryBlock(move.At.Table())
	})
}

// takesEveryBlock reports whether text gets a slot too, so that block indexes leave no gaps.
func takesEveryBlock(table *flow.Value) bool {
	return slices.ContainsFunc(table.Items(), func(store *flow.Store) bool { return store.Op == flow.Set && !model.AtCall(store.Point) })
}

// sizedSubscripts returns where the map's key picks from a slice that was made with the map's length.
func sizedSubscripts(c *rule.Check, flush model.Flush) []ast.Expr {
	var uses []ast.Expr
	for _, store := range flow.During(c.Stores, flush.Scope) {
		elem := store.Place
		for elem.Kind == flow.Field {
			elem = elem.Base
		}
		if flush.Ordered || flush.Keys != nil || elem.Key != flush.Position || !flow.Is[*types.Slice](elem.Base.Type) || !slices.ContainsFunc(elem.Base.Stores, func(store *flow.Store) bool {
			made := store.Value
			return made.Kind == flow.Object && len(made.Args) > 0 && made.Args[0].Kind == flow.Length && made.Args[0].Base == flush.Table
		}) {
			continue
		}
		for _, use := range elem.Uses {
			if subscript, ok := use.Node.(*ast.IndexExpr); ok && !slices.Contains(uses, subscript.Index) {
				uses = append(uses, subscript.Index)
			}
		}
	}
	return uses
}

const title = "Range over the sorted keys"

// rangeInstead makes the counter take the map's keys, and gives slices a position of their own.
func rangeInstead(c *rule.Check, flush model.Flush) *edit.Fix {
	fix, body := c.NewFix(flush.Node, title), edit.Body(flush.Node)
	if !fix.Require(len(flush.Position.Names) > 0 && len(flush.Slot.Uses) > 0 && len(body.List) > 0) {
		return nil
	}
	counter := flush.Position.Names[0]
	header, ranges := flush.Node.(*ast.RangeStmt)
	fix.Require(!ranges || header.Value == nil)
	lookup, _ := flush.Slot.Uses[0].Node.(*ast.IndexExpr)
	if !fix.Require(lookup != nil && fix.Visible(lookup.X, flush.Node.Pos())) {
		return nil
	}
	var keys, others []ast.Expr
	for _, use := range fix.Uses(counter, body) {
		var operand ast.Expr = use
		if conversion, ok := fix.Path(use)[1].(*ast.CallExpr); ok && fix.Info.Types[conversion.Fun].IsType() {
			operand = conversion
		}
		if subscript, ok := fix.Path(operand)[1].(*ast.IndexExpr); ok && edit.KeyType(fix.Info.TypeOf(subscript.X)) != nil {
			fix.Require(types.Identical(fix.Info.TypeOf(operand), edit.KeyType(flush.Table.Type)))
			keys = append(keys, operand)
		} else {
			others = append(others, operand)
		}
	}
	if len(others) == 0 && types.Identical(counter.Type(), edit.KeyType(flush.Table.Type)) {
		fix.RangeSorted(flush.Node, lookup.X, "_", counter.Name())
		return fix
	}
	position, key := counter.Name(), fix.Fresh(body.List[0], "index", "callIndex")
	if len(others) == 0 {
		position = "_"
	}
	fix.Require(len(keys) > 0 && (len(others) == 0 || counter.Type() == types.Typ[types.Int]))
	fix.RangeSorted(flush.Node, lookup.X, position, key)
	for _, use := range keys {
		fix.Splice(use.Pos(), use.End(), key)
	}
	return fix
}

// countInstead subscripts the slice with the position among the sorted keys.
func countInstead(c *rule.Check, flush model.Flush, subscripts []ast.Expr) *edit.Fix {
	fix := c.NewFix(flush.Node, title)
	loop, _ := flush.Node.(*ast.RangeStmt)
	if !fix.Require(loop != nil && len(loop.Body.List) > 0 && edit.KeyType(fix.Info.TypeOf(loop.X)) != nil) {
		return nil
	}
	position := fix.Fresh(loop.Body.List[0], "i", "position")
	fix.SortRange(loop, position)
	for _, subscript := range subscripts {
		fix.Replace(subscript, position)
	}
	// A test of the key guards the subscript.
	for _, key := range flush.Position.Names[:min(1, len(flush.Position.Names))] {
		for _, use := range fix.Uses(key, loop.Body) {
			if test, ok := fix.Path(use)[1].(*ast.BinaryExpr); ok {
				fix.Require(key.Type() == types.Typ[types.Int] && test.Op.Precedence() == token.LSS.Precedence())
				fix.Replace(use, position)
			}
		}
	}
	return fix
}
