// Package sparseflush reports maps of calls that are read as if their indexes had no gaps.
package sparseflush

import (
	_ "embed"
	"go/ast"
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
			c.Report(flush.Node, countInstead(c, flush.Node, uses), "the keys of %s subscript a slice of its length, which panics when indexes start at 1 or skip", table)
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
