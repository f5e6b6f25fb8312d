package wrongindex

import (
	"cmp"
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

// checkOutgoing judges the index of the fragments that a converter or a producer makes:
//
//	for i, tc := range delta.ToolCalls {
//		out <- ToolCallDelta{Index: i, Arguments: tc.Function.Arguments}
//	}
func checkOutgoing(c *rule.Check) {
	for _, b := range c.Builds {
		call := b.Stream()
		if call == nil || b.IsSlot() {
			continue
		}
		o := outgoing{c, b, call}
		isCall := c.Model.IsCallType(b.Type)
		passesPieces := o.forwardsPieces() && (isCall || b.Gets(model.Index))
		switch {
		case b.Gets(model.Index) && (b.IsFragment() || passesPieces):
			o.checkGiven(true)
		case b.Gets(model.Index) && isCall && call.Format.SendsWhole() && call.Chunk.Repeats():
			o.checkGiven(false)
		case b.IsFragment() || passesPieces:
			o.checkAbsent()
		}
	}
}

// An outgoing is a value that is made while call's chunk is handled.
type outgoing struct {
	c *rule.Check
	*model.Build
	call *model.Call
}

// forwardsPieces reports whether the value passes on argument text that nothing here joins.
func (o outgoing) forwardsPieces() bool {
	if len(o.c.Feeds) > 0 || !o.IsFragment() && o.call.Moved((*model.Move).IsJoin) {
		return false
	}
	return slices.ContainsFunc(o.Given[model.Args], func(given model.Given) bool {
		return o.c.Exactly(given.Value).IsPiece(given.Point)
	})
}

// needsIndex reports whether the value is a piece that may have no id, so that only an index can place it.
func (o outgoing) needsIndex() bool {
	return o.forwardsPieces() && !slices.ContainsFunc(o.Given[model.ID], func(given model.Given) bool {
		mayBeEmpty := o.c.Exactly(given.Value).Role == model.ID && o.call.Format == model.Chat
		return !mayBeEmpty && given.Value.Const == nil && !given.Value.IsNil()
	})
}

func (o outgoing) checkAbsent() {
	c, field, name := o.c, model.VarFor(o.Type, model.Index), cmp.Or(gotype.TypeName(o.Type), "a value")
	switch {
	case c.Reported(o.Node()) || o.TravelsWith(model.Index) || c.AsksIndex(o.First().Point, o.call):
	case field != nil:
		// A consumer of whole calls, or of fragments that all have an id, can do without; a client of the wire cannot.
		needed := o.OnWire() || o.needsIndex() && o.call.Index != nil
		if needed && len(c.Feeds) == 0 && o.Lacks(model.Index) && !c.Model.Assigned(field) {
			c.Report(o.Node(), copyIndex(c, o.Build, nil),
				"%s leaves %s unset, so every fragment seems to belong to the first call and parallel calls merge",
				name, field.Name())
		}
	case o.Type == nil && o.UnderDelta() && o.Lacks(model.Index):
		c.Report(o.Node(), nil, `the fragment goes out with no "index", `+
			"so clients take every call for the first and parallel calls merge; add the call's index")
	case o.IsWrapper(), o.call.Format.SendsWhole():
	case o.InChunk(), o.call.Format == model.Chat && o.call.Is(model.Raw) && o.needsIndex():
		c.ReportStrict(o.Node(), "fragments are forwarded as %s, which has no index, "+
			"so interleaved calls cannot be told apart; add one", name)
	}
}

// checkGiven judges the index that the value gets. A whole call, unlike a fragment, may have a constant there.
func (o outgoing) checkGiven(isFragment bool) {
	c, all := o.c, o.Given[model.Index]
	var key model.Key
	for i, given := range all {
		next := c.KeyOf(given.Value, o.call)
		if next.Basis == model.ByIndex && len(all) == 1 {
			o.checkZeroGuard(given)
		}
		if o.SharesCounter(given, o.call) {
			c.Report(given.Node, nil, "every fragment points at the one variable %s, which goes on counting, "+
				"so their indexes change after they are made; point at a copy", model.Quote(given.Value))
			return
		}
		// A constant may be a default. Any other mix of bases is by one who has thought about it.
		if i > 0 && key.Basis != model.ByConstant && next.Basis != key.Basis || c.AsksIndex(given.Point, o.call) {
			return
		}
		key = next
	}
	given := all[len(all)-1]
	repeats := (key.Basis.Restarts() || key.Basis == model.ByChoice) && !o.call.ComesWithAll(given.Point)
	wrong := repeats || key.Basis == model.ByConstant && isFragment
	if wrong && !c.Reported(given.Node) && !o.Renumbered(given) {
		c.Report(given.Node, copyIndex(c, o.Build, &given),
			"the outgoing index is %s, %s, so calls from different chunks get the same one and merge",
			model.Quote(key.Value), key.Basis)
	}
}

// checkZeroGuard matches: if tc.Index != 0 { out.Index = &tc.Index }.
func (o outgoing) checkZeroGuard(given model.Given) {
	for _, fact := range o.Guards(given) {
		if o.c.Is(o.call, model.Index)(fact.Filled) && !gotype.IsBasic(given.Place.Type, types.IsNumeric) {
			o.c.Report(fact.Node, dropGuard(o.c, o.call, fact),
				"%s is copied only when it is not 0, "+
					"so the first call's fragments have no index", model.Quote(fact.Filled))
		}
	}
}
