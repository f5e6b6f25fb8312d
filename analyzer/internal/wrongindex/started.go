package wrongindex

import (
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/flow"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

// checkStarted judges a converter that joins nothing, and keeps only a table of the calls that it has begun.
func checkStarted(c *rule.Check, call *model.Call) {
	if call.Dialect != model.Chat || !call.Raw || call.List() == nil || call.Value.Key.Kind != flow.Position ||
		c.Reads(call, model.Index) || !c.Reads(call, model.Args) || slices.ContainsFunc(call.Moves, (*model.Move).IsJoin) {
		return
	}
	loop := call.Value.Key.Loop
	for _, mark := range flow.During(c.Stores, loop) {
		entry := mark.Place
		if mark.Op != flow.Set || entry.Kind != flow.Elem || !c.Outlives(entry, call) {
			continue
		}
		key := c.KeyOf(entry.Key, call)
		if key.Basis != model.ByPosition || !beginsCall(c, mark, call) || forgets(c, entry, call) {
			continue
		}
		node := mark.SeenFrom(loop, mark.Node)
		if !c.Reported(node) {
			fix, advice := rekey(c, node, key, call)
			if !flow.Is[*types.Map](entry.Base.Type) {
				fix = nil // the index may lie past a slice's end
			}
			c.Report(node, fix, "%s is keyed on %s, the position in the chunk, so a second call is taken for more of the first%s",
				rule.Quote(entry.Base), rule.Quote(key.Value), advice)
		}
		return
	}
}

// missing reports whether the code at p has found that entry is not there.
func missing(p flow.Point, entry *flow.Value) bool {
	return p.Knows(func(fact *flow.Fact) bool { return fact.Lacks() == entry || fact.Cond == entry && !fact.Holds })
}

// beginsCall reports whether a missing entry, and nothing else, tells the code that a call begins.
func beginsCall(c *rule.Check, mark *flow.Store, call *model.Call) bool {
	return missing(mark.Point, mark.Place) &&
		!mark.Knows(func(fact *flow.Fact) bool { return fact.Mentions(c.Is(call, model.ID, model.Name)) }) &&
		slices.ContainsFunc(call.Parts, func(part model.Part) bool {
			return part.Role == model.Name && len(part.Value.Uses) > 0 &&
				!slices.ContainsFunc(part.Value.Uses, func(use flow.Use) bool { return !missing(use.Point, mark.Place) })
		})
}

// forgets reports whether entry may be dropped or replaced between two calls.
func forgets(c *rule.Check, entry *flow.Value, call *model.Call) bool {
	return c.Lent(model.CellOf(entry.Base), call.Chunk) || slices.ContainsFunc(c.Restarts(model.CellOf(entry), call.Chunk), func(store *flow.Store) bool {
		return !missing(store.Point, entry) && !missing(store.Point, entry.Base)
	})
}
