// Package sparseflush reports maps of calls that are read as if their indexes had no gaps.
package sparseflush

import (
	_ "embed"
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

//go:embed page.md
var page string

// Rule returns the rule.
func Rule() rule.Rule { return rule.Rule{Name: "sparseflush", Page: page, Run: run} }

// run matches either of these, where calls is a map that is keyed on the wire's index:
//
//	for i := range len(calls) { use(calls[i]) }
//	for i, call := range calls { out[i] = call }
func run(c *rule.Check) {
	for _, flush := range c.Flushes {
		isMap := gotype.Is[*types.Map](flush.Table.Type)
		if !isMap || slices.ContainsFunc(flush.Fillers, isDense) || c.Reported(flush.Node) {
			continue
		}
		table := model.Quote(flush.Table)
		if flush.Counts && flush.Slot.Key == flush.Position {
			c.Report(flush.Node, rangeInstead(c, flush),
				"%s is keyed by wire index but read by counting to its length, "+
					"so calls are lost when indexes start at 1 or skip", table)
		} else if uses := c.SizedSubscripts(flush); len(uses) > 0 && !flush.Ordered && flush.Keys == nil {
			c.Report(flush.Node, countInstead(c, flush.Node, uses),
				"the keys of %s subscript a slice of its length, which panics when indexes start at 1 or skip", table)
		}
	}
}

// isDense reports whether the keys that filler uses may have no gaps: they are the code's own, or they are block
// indexes and text gets a slot too.
func isDense(filler *model.Move) bool {
	forAnyBlock := func(store *model.Store) bool { return store.Sets() && !model.AtCall(store.Point) }
	return filler.Key.Basis != model.ByIndex ||
		filler.Call.Format != model.Chat && slices.ContainsFunc(filler.At.Table().Items(), forAnyBlock)
}
