package lostid

import (
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/flow"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

// checkOverwrite reports an id or a name that each fragment writes over the last.
func checkOverwrite(c *rule.Check, move *model.Move) {
	call, role := move.Part.Call, move.Part.Role
	if !move.Kept || !move.Exact || role != model.ID && role != model.Name || call.Dialect != model.Chat || !call.Fragment || move.IsNew() {
		return
	}
	joined := slices.ContainsFunc(call.Moves, func(join *model.Move) bool {
		return join.IsJoin() && (move.Reaches(join.Point) || join.Reaches(move.Point))
	})
	if !joined || !call.Raw && c.Member(call, model.Index) == nil {
		return
	}
	if move.Op == flow.Append && role == model.ID {
		c.ReportStrict(move.Node, "%s is appended to the id, so a server that repeats it doubles it; keep the first", rule.Quote(move.Part.Value))
	}
	if move.Op != flow.Set || move.Place.Bare().Kind == flow.Elem && move.Place.Bare().Key == move.Value || guarded(c, move) || model.IsOpen(call.Value) {
		return
	}
	c.Report(move.Node, guard(c, move), "every fragment overwrites %s, and all but the first have an empty %s, so the call loses its %s",
		rule.Quote(move.Place), rule.Quote(move.Part.Value), role)
}

// guarded reports whether something may keep later fragments from the write.
func guarded(c *rule.Check, move *model.Move) bool {
	call := move.Part.Call
	unusual := func(p flow.Point) bool {
		return slices.ContainsFunc(p.FactsSince(call.Chunk.Start), func(fact *flow.Fact) bool { return !c.Plain(fact, call) })
	}
	// The value may have been picked under a guard, and a choice of it and the old one is not exact.
	return unusual(move.Point) || move.Knows(func(fact *flow.Fact) bool {
		return fact.Exists() != nil && flow.Is[*types.Pointer](fact.Exists().Type) && fact.Exists() == move.Part.Value && !call.Raw
	})
}
