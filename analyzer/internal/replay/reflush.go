package replay

import (
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/flow"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

// checkReflush reports a table that is emitted whole after each block and never pruned.
func checkReflush(c *rule.Check) {
	for _, flush := range c.Flushes() {
		call := flush.Fillers[0].Part.Call
		cell := model.CellOf(flush.Slot)
		if !model.AtBlockEnd(flush.Start) || !call.Chunk.Contains(flush.Start) || len(c.Exits(flush)) == 0 || c.Lent(model.CellOf(flush.Table), call.Chunk) {
			continue
		}
		pruned := slices.ContainsFunc(c.Restarts(cell, call.Chunk), func(store *flow.Store) bool {
			return store.Op == flow.Delete || store.Place == flush.Table && !store.Knows(func(fact *flow.Fact) bool { return fact.Lacks() == flush.Table })
		})
		marked := slices.ContainsFunc(c.Exits(flush), func(exit model.Exit) bool {
			return exit.List != nil && !c.Outlives(exit.List, call) && !c.HandedOn(c.End(exit.List)) || slices.ContainsFunc(exit.FactsSince(flush.Start), func(fact *flow.Fact) bool {
				return !c.Plain(fact, call) || fact.Mentions(func(v *flow.Value) bool { return v == flush.Position })
			})
		})
		if !pruned && !marked {
			c.Report(flush.Node, nil, "all of %s is emitted at the end of every block and never pruned, so earlier calls run again; delete each call once it is out", rule.Quote(flush.Table))
		}
	}
}
