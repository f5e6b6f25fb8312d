// Package wrongindex reports fragments that go to the wrong call.
package wrongindex

import (
	_ "embed"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/flow"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

//go:embed page.md
var page string

// Rule returns the rule.
func Rule() rule.Rule { return rule.Rule{Name: "wrongindex", Page: page, Run: run} }

func run(c *rule.Check) {
	for _, join := range c.Joins() {
		if join.At.Slot == nil {
			checkBuffer(c, join)
		} else {
			checkSlot(c, join)
		}
	}
	for _, move := range c.Moves {
		// A whole call is filed once, and the next one with its key replaces it.
		if call := move.Part.Call; move.FillsSlot() && move.Op == flow.Set && (call.Dialect == model.Ollama || call.Dialect == model.Gemini) {
			checkSlot(c, move)
		}
	}
	for _, build := range c.Builds {
		checkOutgoing(c, build)
	}
	checkOmitted(c)
}

// asksIndex reports whether the code at p has looked at call's index, and so knows what it is doing.
func asksIndex(c *rule.Check, p flow.Point, call *model.Call) bool {
	return p.Knows(func(fact *flow.Fact) bool { return fact.Mentions(c.Is(call, model.Index)) })
}

func checkSlot(c *rule.Check, move *model.Move) {
	call, key := move.Part.Call, c.SlotKey(move)
	table, node := rule.Quote(move.At.Table()), move.Node
	if key.Basis != model.ByAddress && asksIndex(c, move.Point, call) {
		return
	}
	const merged = "so parallel calls share a slot and merge"
	switch key.Basis {
	case model.ByPosition, model.ByCounter:
		// The mistake is made where the position is passed on. A list made for this chunk has no uses as state.
		if key.Value.Kind == flow.Position {
			node = move.SeenFrom(key.Value.Loop, node)
		}
		if c.Reported(node) || len(move.At.Slot.Uses) == 0 && c.KeyOf(move.At.Slot.Key, call) == key || slices.ContainsFunc(call.Moves, func(other *model.Move) bool {
			return other.Seq < move.Seq && other.FillsSlot() && c.Reported(other.Node) && c.SlotKey(other) == key
		}) {
			return
		}
		what := "the position in the chunk"
		if key.Basis == model.ByCounter {
			what = "a count that restarts with each chunk"
		}
		fix, advice := rekey(c, node, key, call), adviseIndex(c, call)
		c.Report(node, fix, "%s is keyed on %s, %s, %s%s", table, rule.Quote(key.Value), what, merged, advice)
	case model.ByChoice:
		if !restarted(c, move) && !c.Reported(node) {
			fix, advice := rekey(c, node, key, call), adviseIndex(c, call)
			c.Report(node, fix, "%s is keyed on %s, the index of the choice and not of the call, %s%s", table, rule.Quote(key.Value), merged, advice)
		}
	case model.ByConstant:
		if !c.Reads(call, model.Index) && call.Fragment && (call.Dialect == model.Chat || !restarted(c, move) && c.Member(call, model.Index) != nil) {
			c.Report(node, replaceConstants(c, move), "%s is keyed on the constant %s, %s", table, rule.Quote(key.Value), merged)
		}
	case model.ByID, model.ByName:
		if call.Dialect == model.Chat && call.Raw && !continuesElsewhere(c, move) {
			c.Report(node, nil, "%s is keyed on %s, which only a call's first fragment has, so the rest of its arguments go astray; key it on the index",
				table, rule.Quote(key.Value))
		}
	case model.ByAddress:
		c.Report(node, nil, "%s is keyed on the pointer %s and not on the number, so every fragment gets a slot of its own; dereference it", table, rule.Quote(key.Value))
	case model.ByLatest:
		checkLatest(c, move)
	}
}

// continuesElsewhere reports whether fragments without an id have a way of their own to their call.
func continuesElsewhere(c *rule.Check, join *model.Move) bool {
	call := join.Part.Call
	if slices.ContainsFunc(call.Moves, func(other *model.Move) bool {
		return other.IsJoin() && (other.At.Slot == nil || c.SlotKey(other).Basis != c.SlotKey(join).Basis)
	}) {
		return true
	}
	// The index may lead to an id that was remembered.
	return slices.ContainsFunc(c.Subscripts, func(elem *flow.Value) bool { return c.Is(call, model.Index)(elem.Key) })
}

// restarted reports whether the buffer is emptied or replaced while the stream goes on.
func restarted(c *rule.Check, join *model.Move) bool {
	chunk := join.Part.Call.Chunk
	return c.Lent(join.At.Cell, chunk) || slices.ContainsFunc(c.Restarts(join.At.Cell, chunk), func(store *flow.Store) bool {
		// Making the slot when there is none, or writing it back, starts no second call.
		creates := store.Knows(func(fact *flow.Fact) bool {
			lacked := fact.Lacks()
			return lacked != nil && model.CellOf(lacked.Options()[0]).Covers(join.At.Cell)
		})
		return !creates && store != join.At.Filed && (store.Op != flow.Set || store.Place.Root().Kind != flow.Object || join.At.Filed == nil) &&
			(store.Place.Kind != flow.Variable || c.Outlives(store.Place, join.Part.Call))
	})
}

// checkBuffer judges a join into state that has no slots.
func checkBuffer(c *rule.Check, join *model.Move) {
	call := join.Part.Call
	if call.Dialect != model.Chat || c.Reads(call, model.Index) || !slices.ContainsFunc(call.Moves, func(move *model.Move) bool {
		return move.Kept && (move.Part.Role == model.Name || move.Part.Role == model.ID || move.Part.Role == model.Copy)
	}) {
		return
	}
	if restarted(c, join) || call.Chunk == c.Scope || !call.Raw && c.Member(call, model.Index) == nil {
		checkLatest(c, join)
		return
	}
	c.Report(join.Node, nil, "%s takes the arguments of every call in the stream, so parallel calls run together; keep one buffer per index",
		rule.Quote(join.Place))
}

func checkLatest(c *rule.Check, join *model.Move) {
	if call := join.Part.Call; call.Dialect == model.Chat && !c.Reads(call, model.Index) {
		c.ReportStrict(join.Node, "%s goes to the latest call and its index is never read, so interleaved calls mix; keep one buffer per index", rule.Quote(join.Part.Value))
	}
}
