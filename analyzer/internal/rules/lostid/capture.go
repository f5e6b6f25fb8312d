package lostid

import (
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

// checkCapture reports an accumulator that never takes the id from its stream:
//
//	slot.name += tc.Function.Name
//	slot.text += tc.Function.Arguments
//	…
//	ToolCall{Name: slot.name, Arguments: slot.text}
func checkCapture(c *rule.Check) {
	for _, join := range c.Joins {
		if join.Call.Format == model.Chat && c.Reads(join.Call, model.ID) || len(c.Feeds) > 0 {
			continue
		}
		named := nameMove(c, join)
		if named != nil && named.Call.ID != nil && !mayKeepID(c, named.Call) {
			reportUncaptured(c, join, named)
		}
	}
}

// nameMove returns the write that keeps the name of the call which join extends. The id comes with the name.
func nameMove(c *rule.Check, join *model.Move) *model.Move {
	for _, moves := range [][]*model.Move{join.Call.Moves, c.Fillers(join.At.Table())} {
		for _, move := range moves {
			sameCall := move.Call == join.Call || move.Call.Format != model.Chat && move.Call.Format == join.Call.Format
			if move.Keeps(model.Name) && sameCall {
				return move
			}
		}
	}
	return nil
}

// mayKeepID reports whether the id may be taken from call or, where a call spans events, from any of them.
func mayKeepID(c *rule.Check, call *model.Call) bool {
	readsID := func(other *model.Call) bool { return other.Format == call.Format && c.Reads(other, model.ID) }
	if call.Format != model.Chat && slices.ContainsFunc(c.ToolCalls, readsID) {
		return true
	}
	return readsID(call) || keptWhole(call) || c.Escapes(call.Value)
}

// reportUncaptured reports where the missing id shows: in a slot that is a call itself, or in a call made from it.
func reportUncaptured(c *rule.Check, join, named *model.Move) {
	call, slot := named.Call, model.SlotType(join.At.Place)
	rebuilt := slices.DeleteFunc(slices.Clone(c.Rebuilt(join)), func(b *model.Build) bool {
		return b.Origin.ID != nil || !b.NeedsID()
	})
	slotGetsID := false
	for _, b := range c.Builds {
		if b.Type != slot || !b.Gets(model.ID) {
			continue
		}
		slotGetsID = true
		if b.Source == call && hasMadeUpID(b, call) && (b.IsCall() || len(rebuilt) > 0) {
			reportGenerated(c, b.Given[model.ID][0], call.ID)
			return
		}
	}
	field := model.VarFor(slot, model.ID)
	isCall := c.Model.IsCallType(slot) || len(rebuilt) == 0 && model.IsBareCall(slot) && field.Exported()
	if field != nil && isCall && !slotGetsID && !c.Model.Assigned(field) {
		if !c.Reported(join.Node) {
			c.Report(join.Node, capture(c, join, named, call.ID, nil), "%s never gets %s, %s",
				model.QuoteName(join.At.Place.Base), model.Quote(call.ID), rejected)
		}
		return
	}
	for _, b := range rebuilt {
		if !c.Reported(b.Node()) && (!b.Gets(model.ID) && b.Lacks(model.ID) || hasMadeUpID(b, call)) {
			c.Report(b.Node(), capture(c, join, named, call.ID, b),
				"the call is rebuilt from %s, which never gets %s, %s",
				model.QuoteName(b.Origin.Slot), model.Quote(call.ID), rejected)
		}
	}
}

func hasMadeUpID(b *model.Build, call *model.Call) bool {
	return len(b.Given[model.ID]) == 1 && b.Trace.IsMadeUp(b.Given[model.ID][0].Value, call)
}
