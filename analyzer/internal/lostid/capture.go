package lostid

import (
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/flow"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

// checkCapture reports an accumulator that never takes the id from its stream.
func checkCapture(c *rule.Check, join *model.Move) {
	if join.Part.Call.Dialect == model.Chat && c.Reads(join.Part.Call, model.ID) {
		return
	}
	named := nameMove(c, join)
	if named == nil || len(c.Feeds()) > 0 {
		return
	}
	call := named.Part.Call
	id := c.Member(call, model.ID)
	if id == nil || readsID(c, call) || copiedWhole(call) || c.Escapes(call.Value) {
		return
	}
	slot := model.SlotType(join.At.Place)
	for _, b := range c.Builds {
		if given := b.Given[model.ID]; b.Type == slot && b.Source == call && len(given) == 1 && generated(c, given[0].Value, call) &&
			(c.IsCall(b) || rebuilds(c, join, func(*rule.Check, rebuilt) bool { return true })) {
			if !c.Reported(given[0].Node) {
				reportGenerated(c, given[0], id)
			}
			return
		}
	}
	if n := model.FieldFor(slot, model.ID); n >= 0 && c.Model.IsCallType(slot) && !c.Model.Assigned(flow.StructOf(slot).Field(n)) &&
		!slices.ContainsFunc(c.Builds, func(b *model.Build) bool { return b.Type == slot && len(b.Given[model.ID]) > 0 }) {
		if !c.Reported(join.Node) {
			c.Report(join.Node, capture(c, join, named, id, nil), "%s never gets %s, %s", rule.QuoteName(join.At.Place.Base), rule.Quote(id), rejected)
		}
		return
	}
	rebuilds(c, join, func(there *rule.Check, to rebuilt) bool {
		given := to.Given[model.ID]
		if !c.Reported(to.Node()) && (len(given) == 0 && leftEmpty(there, to.Build) || len(given) == 1 && generated(there, given[0].Value, call)) {
			c.Report(to.Node(), capture(c, join, named, id, &to), "the call is rebuilt from %s, which never gets %s, %s",
				rule.QuoteName(to.slot), rule.Quote(id), rejected)
		}
		return false
	})
}

// nameMove returns the write that keeps the name of the call which join extends. The id comes with the name.
func nameMove(c *rule.Check, join *model.Move) *model.Move {
	for _, move := range slices.Concat(join.Part.Call.Moves, c.Fillers(join.At.Table())) {
		call := move.Part.Call
		if move.Kept && move.Exact && move.Part.Role == model.Name && (call == join.Part.Call || call.Dialect != model.Chat && call.Dialect == join.Part.Call.Dialect) {
			return move
		}
	}
	return nil
}

// readsID reports whether the id is read from call or, where a call spans events, from any of them.
func readsID(c *rule.Check, call *model.Call) bool {
	return c.Reads(call, model.ID) || call.Dialect != model.Chat && slices.ContainsFunc(c.ToolCalls, func(other *model.Call) bool {
		return other.Dialect == call.Dialect && c.Reads(other, model.ID)
	})
}

// rebuilds reports whether test holds for some call, anywhere in the package, that is made from
// the buffer which join fills, and from a slot with no id.
func rebuilds(c *rule.Check, join *model.Move, test func(*rule.Check, rebuilt) bool) bool {
	for _, trace := range c.Model.Traces {
		there := &rule.Check{Trace: trace}
		for _, b := range trace.Builds {
			origin, ok := trace.OriginOf(b)
			if ok && origin.ID == nil && origin.Slot != nil && fromBuffer(trace, b, join) && needsID(there, b) && test(there, rebuilt{b, origin.Slot}) {
				return true
			}
		}
	}
	return false
}

func fromBuffer(trace *model.Trace, b *model.Build, join *model.Move) bool {
	field := func(v *flow.Value) *flow.Value {
		if v = v.Bare(); v.Kind == flow.Elem {
			return v.Base
		}
		return v
	}
	buffer := field(join.At.Place)
	return slices.ContainsFunc(b.Given[model.Args], func(given model.Given) bool {
		return slices.ContainsFunc(given.Value.Inputs(), func(input *flow.Value) bool {
			return trace.Holds(input) == model.Args && (buffer.Var != nil && field(input).Var == buffer.Var || model.CellOf(input) == join.At.Cell)
		})
	})
}
