package wrongindex

import (
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

// checkBegun judges a converter that joins nothing, and keeps only a table of the calls that it has begun:
//
//	for i, tc := range delta.ToolCalls {
//		if !begun[i] {
//			begun[i] = true
//			open(tc.ID, tc.Function.Name)
//		}
//		write(tc.Function.Arguments)
//	}
func checkBegun(c *rule.Check) {
	for _, call := range c.ToolCalls {
		if !relaysByPosition(c, call) {
			continue
		}
		for _, mark := range c.StoresIn(call.Loop()) {
			if !mark.Sets() || mark.Place.Key == nil || !c.Outlives(mark.Place, call) {
				continue
			}
			key, node := c.KeyOf(mark.Place.Key, call), mark.SeenFrom(call.Loop(), mark.Node)
			forgets := len(c.Resets(model.At(mark.Place), call, call.Chunk)) > 0
			if key.Basis == model.ByPosition && beginsCall(c, mark, call) && !forgets && !c.Reported(node) {
				c.Report(node, rekey(c, node, key, call),
					"%s is keyed on %s, %s, so a second call is taken for more of the first%s",
					model.Quote(mark.Place.Base), model.Quote(key.Value), key.Basis, adviseIndex(call))
				break
			}
		}
	}
}

// relaysByPosition reports whether a loop passes on a provider's pieces, unjoined, with no look at their index,
// and nothing in it has a finding yet.
func relaysByPosition(c *rule.Check, call *model.Call) bool {
	if call.Format != model.Chat || !call.Is(model.Raw) || call.Loop() == nil || c.Reads(call, model.Index) {
		return false
	}
	return c.Reads(call, model.Args) && !call.Moved((*model.Move).IsJoin) && !c.ReportedIn(call.Loop())
}

// beginsCall reports whether a missing entry, and nothing else, tells the code that a call begins.
func beginsCall(c *rule.Check, mark *model.Store, call *model.Call) bool {
	asksID := mark.Knows(func(fact *model.Fact) bool { return fact.Mentions(c.Is(call, model.ID, model.Name)) })
	names := call.Uses(model.Name)
	later := slices.ContainsFunc(names, func(use model.Use) bool { return !model.Missing(use.Point, mark.Place) })
	return model.Missing(mark.Point, mark.Place) && !asksID && len(names) > 0 && !later
}
