package wrongindex

import (
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

// checkSlots reports a slot that is picked by something other than the fragment's index:
//
//	for i, tc := range delta.ToolCalls {
//		calls[i].Arguments += tc.Function.Arguments
//	}
func checkSlots(c *rule.Check) {
	for _, join := range c.Joins {
		if join.At.Slot != nil {
			checkSlot(c, join)
		}
	}
	for _, move := range c.Moves {
		// A whole call is filed once, and the next one with its key replaces it.
		if move.FillsSlot() && move.Sets() && move.Call.Format.SendsWhole() && !move.Call.IsSplit() {
			checkSlot(c, move)
		}
	}
}

func checkSlot(c *rule.Check, move *model.Move) {
	call, key := move.Call, move.Key
	if c.Reported(move.Node) || key.Basis != model.ByAddress && c.AsksIndex(move.Point, call) {
		return
	}
	table, name := model.Quote(move.At.Table()), model.Quote(key.Value)
	switch key.Basis {
	case model.ByPosition, model.ByCounter:
		checkRestarting(c, move)
	case model.ByChoice:
		if !restarted(c, move) {
			c.Report(move.Node, rekey(c, move.Node, key, call), "%s is keyed on %s, %s and not of the call, %s%s",
				table, name, key.Basis, merged, adviseIndex(call))
		}
	case model.ByConstant:
		// Blocks come one after another, so one slot is enough if each starts it afresh and is not wanted later.
		readLater := slices.ContainsFunc(c.Flushes, func(flush *model.Flush) bool {
			return flush.Table == move.At.Table() && flush.Start.Seq >= call.Chunk.End
		})
		takesTurns := call.Format != model.Chat && (restarted(c, move) && !readLater || call.Index == nil)
		if call.Is(model.Fragment) && !c.Reads(call, model.Index) && !takesTurns {
			c.Report(move.Node, replaceConstants(c, move), "%s is keyed on the constant %s, %s", table, name, merged)
		}
	case model.ByID, model.ByName:
		if call.Format == model.Chat && call.Is(model.Raw) && !continuesElsewhere(c, move) {
			c.Report(move.Node, nil, "%s is keyed on %s, which only a call's first fragment has, "+
				"so the rest of its arguments go astray; key it on the index", table, name)
		}
	case model.ByAddress:
		c.Report(move.Node, nil, "%s is keyed on the pointer %s and not on the number, "+
			"so every fragment gets a slot of its own; dereference it", table, name)
	case model.ByAnyKey:
		c.Report(move.Node, nil,
			"%s is keyed on %s, %s, so the pieces of parallel calls go astray; key it on the index",
			table, name, key.Basis)
	case model.ByLatest:
		checkLatest(c, move)
	}
}

func checkRestarting(c *rule.Check, move *model.Move) {
	call, key, node := move.Call, move.Key, move.Node
	if key.Value.Loop != nil {
		node = move.SeenFrom(key.Value.Loop, node) // the mistake is made where the position is passed on
	}
	// A list that was made for this chunk, and then stored, is never subscripted as state.
	ofChunk := len(move.At.Slot.Uses) == 0 && c.KeyOf(move.At.Slot.Key, call) == key
	known := call.Moved(func(other *model.Move) bool { return other.Key == key && c.Reported(other.Node) })
	if !ofChunk && !known && !c.Reported(node) {
		c.Report(node, rekey(c, node, key, call), "%s is keyed on %s, %s, %s%s",
			model.Quote(move.At.Table()), model.Quote(key.Value), key.Basis, merged, adviseIndex(call))
	}
}

// continuesElsewhere reports whether fragments without an id have a way of their own to their call:
// another join, or an id that was remembered under the index or filled in out of sight.
func continuesElsewhere(c *rule.Check, join *model.Move) bool {
	another := func(other *model.Move) bool { return other.IsJoin() && other.Key.Basis != join.Key.Basis }
	return join.Call.Moved(another) || c.KeysTable(join.Call) || c.Prepared(join.Call, join.Point)
}

// restarted reports whether the buffer may be emptied or replaced while the stream goes on.
func restarted(c *rule.Check, join *model.Move) bool {
	return len(c.Resets(join.At, join.Call, join.Call.Chunk)) > 0
}
