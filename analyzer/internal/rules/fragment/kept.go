package fragment

import (
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

// checkKept reports fragments that go to stream state and pile up as calls, or replace each other:
//
//	calls = append(calls, tc)
//	calls[tc.Index].Arguments = tc.Function.Arguments
func checkKept(c *rule.Check, call *model.Call) {
	for _, move := range call.Moves {
		isPiece := move.Part().IsPiece(move.Point)
		if !move.Kept || !move.Exact || !isPiece && move.Role != model.Copy {
			continue
		}
		// Arguments alone, in no slot, are the text of a structured reply.
		ofCall := move.At.Slot != nil || c.Holds(move.At.Place) == model.Args && call.Keeps(model.Name)
		switch {
		case c.Guarded(move.Point, call) || c.Reported(move.Node):
		case move.AddsCall():
			if piledAsCalls(c, move) {
				c.Report(move.Node, nil, "every fragment is added to %s as a call of its own, "+
					"so one call becomes many with broken arguments; join them by index", model.Quote(move.At.Table()))
			}
		case move.Sets() && isPiece && ofCall && !move.IsNew():
			c.Report(move.Node, appendInstead(c, move),
				"each piece of %s is written over %s, so only the last one is left",
				model.Quote(move.Source), model.Quote(move.Place))
		}
	}
}

// piledAsCalls reports whether the list is one of calls, and not of fragments kept for other code to join.
func piledAsCalls(c *rule.Check, move *model.Move) bool {
	call, list := move.Call, move.At.Table()
	untyped := move.Role == model.Copy && move.Source.Type == nil
	if call.Chunk == c.Scope || c.Relayed(call) || untyped || move.At.HoldsPieces() {
		return false
	}
	joinedLater := slices.ContainsFunc(c.ToolCalls, func(later *model.Call) bool {
		return later.List() == list && c.Reads(later, model.Index)
	})
	return !joinedLater && !c.Handed(list, func(h model.Handover) bool {
		return h.Operand == list && h.Func != nil && !h.Inspects()
	})
}
