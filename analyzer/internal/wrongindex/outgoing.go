package wrongindex

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/flow"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

// checkOutgoing judges the index of a fragment that a converter or a producer makes.
func checkOutgoing(c *rule.Check, b *model.Build) {
	call := b.Source
	if call == nil || !call.Streamed || !call.Chunk.Contains(b.First().Point) || isSlot(c, b) {
		return
	}
	field := model.FieldFor(b.Type, model.Index)
	forwards := b.InDelta() || call.Fragment && forwardsPieces(c, b) && c.Model.IsCallType(b.Type)
	switch given := b.Given[model.Index]; {
	case !forwards:
	case len(given) > 0:
		checkGiven(c, b, given)
	case c.Accompanied(b, model.Index) || asksIndex(c, b.First().Point, call):
	case field >= 0:
		checkUnset(c, b, flow.StructOf(b.Type).Field(field))
	case b.Type == nil && b.Under("delta") && b.StartsEmpty() && c.Matters(b, model.Index) && !setsKey(c):
		c.Report(b.Node(), nil, `the fragment goes out with no "index", so clients take every call for the first and parallel calls merge; add the call's index`)
	case b.Under("delta") && b.Under("choices"), call.Fragment && call.Raw && !hasStampedID(c, b) && forwardsPieces(c, b):
		c.ReportStrict(b.Node(), "fragments are forwarded as %s, which has no index, so interleaved calls cannot be told apart; add one", typeName(b))
	}
}

// setsKey reports whether the index is added to some generic map after it was made.
func setsKey(c *rule.Check) bool {
	return slices.ContainsFunc(c.Stores, func(store *flow.Store) bool {
		_, assigned := store.Node.(*ast.AssignStmt)
		return assigned && store.Place.Var == nil && store.Place.Name == "index"
	})
}

func typeName(b *model.Build) string {
	if name := flow.TypeName(b.Type); name != "" {
		return name
	}
	return "a value"
}

// isSlot reports whether the value is where arguments are joined, and so not a fragment.
func isSlot(c *rule.Check, b *model.Build) bool {
	return c.Outlives(b.Value, b.Source) || slices.ContainsFunc(b.Given[model.Args], func(given model.Given) bool { return given.Op == flow.Append }) ||
		slices.ContainsFunc(b.Source.Moves, func(move *model.Move) bool {
			return move.Op == flow.Append && move.Kept && slices.ContainsFunc(b.Aliases, func(alias flow.Alias) bool {
				return model.CellOf(alias.Value).Covers(move.At.Cell)
			})
		})
}

// forwardsPieces reports whether the value passes on argument text that nothing here joins.
func forwardsPieces(c *rule.Check, b *model.Build) bool {
	if len(c.Feeds()) > 0 || !b.InDelta() && slices.ContainsFunc(b.Source.Moves, (*model.Move).IsJoin) {
		return false
	}
	return slices.ContainsFunc(b.Given[model.Args], func(given model.Given) bool { return model.Piece(c.Exactly(given.Value), given.Point) })
}

// hasStampedID reports whether the value has an id even when the fragment has none.
func hasStampedID(c *rule.Check, b *model.Build) bool {
	return slices.ContainsFunc(b.Given[model.ID], func(given model.Given) bool {
		mayBeEmpty := c.Exactly(given.Value).Role == model.ID && b.Source.Dialect == model.Chat
		return !mayBeEmpty && given.Value.Kind != flow.Const
	})
}

func checkUnset(c *rule.Check, b *model.Build, field *types.Var) {
	call := b.Source
	if !b.StartsEmpty() || !c.Matters(b, model.Index) || c.Model.Assigned(field) || len(c.Feeds()) > 0 || c.Escapes(b.Value) && b.Value.Kind == flow.Object && len(b.Value.Stores) > 0 {
		return
	}
	// A consumer of whole calls, or of fragments that all have an id, can do without; a client of the wire cannot.
	onWire := b.InDelta() && b.Under("toolcalls") && model.JSONName(b.Type, field) == "index"
	if !onWire && (!forwardsPieces(c, b) || hasStampedID(c, b) || c.Member(call, model.Index) == nil) {
		return
	}
	if !c.Reported(b.Node()) {
		c.Report(b.Node(), copyIndex(c, b, nil), "%s leaves %s unset, so every fragment seems to belong to the first call and parallel calls merge",
			typeName(b), field.Name())
	}
}

func checkGiven(c *rule.Check, b *model.Build, all []model.Given) {
	call := b.Source
	var key model.Key
	for i, given := range all {
		next := c.KeyOf(given.Value, call)
		if next.Basis == model.ByIndex {
			checkZeroGuard(c, b, given)
		}
		if sharesCounter(c, given, call) {
			c.Report(given.Node, nil, "every fragment points at the one variable %s, which goes on counting, so their indexes change after they are made; point at a copy",
				rule.Quote(given.Value))
			return
		}
		if i > 0 && key.Basis != model.ByConstant && next.Basis != key.Basis || asksIndex(c, given.Point, call) {
			return
		}
		key = next
	}
	given := all[len(all)-1]
	what := map[model.Basis]string{
		model.ByPosition: "the position in the chunk",
		model.ByCounter:  "a count that restarts with each chunk",
		model.ByConstant: "a constant",
		model.ByChoice:   "the index of the choice",
	}[key.Basis]
	if what == "" || key.Basis != model.ByConstant && model.ComesWithAll(given.Point, call) || c.Reported(given.Node) || renumbered(c, b, given) {
		return
	}
	c.Report(given.Node, copyIndex(c, b, &given), "the outgoing index is %s, %s, so calls from different chunks get the same one and merge",
		rule.Quote(key.Value), what)
}

// renumbered reports whether later code gives such values another index.
func renumbered(c *rule.Check, b *model.Build, given model.Given) bool {
	return slices.ContainsFunc(c.Stores, func(store *flow.Store) bool {
		if store.Seq <= given.Seq || store.Op != flow.Set || store.Place.Root().Kind == flow.Object {
			return false
		}
		if store.Place.Kind == flow.Elem {
			// The list's elements are replaced.
			return !slices.Contains(b.Value.Homes, store) && slices.ContainsFunc(b.Aliases, func(alias flow.Alias) bool {
				return alias.Kind == flow.Elem && alias.Base == store.Place.Base && alias.Key != store.Place.Key
			})
		}
		return store.Place.Kind == flow.Field && store.Place.Var != nil && store.Place.Var == given.Place.Var
	})
}

// sharesCounter reports whether the index points at a counter that moves on while the fragment is still held.
func sharesCounter(c *rule.Check, given model.Given, call *model.Call) bool {
	if given.Value.Kind != flow.Address || !c.Outlives(given.Value.Base, call) {
		return false
	}
	return slices.ContainsFunc(given.Value.Base.Stores, func(step *flow.Store) bool {
		if step.Op != flow.Step {
			return false
		}
		// A fragment that is written out before the counter moves is safe.
		_, kept := c.Locate(given.Place, call)
		loop := given.Scope.Repeater()
		sent := slices.ContainsFunc(c.Calls, func(out *flow.Call) bool {
			return given.Reaches(out.Point) && out.Name != flow.Send && (loop == nil || loop.Contains(out.Point)) &&
				slices.ContainsFunc(c.Aliases(given.Place), func(alias flow.Alias) bool {
					return slices.ContainsFunc(out.Args, func(arg *flow.Value) bool { return alias.Within(arg.Bare()) })
				})
		})
		return kept || !sent && (given.Reaches(step.Point) || loop != nil && loop != call.Chunk && loop.Contains(step.Point))
	})
}

// checkZeroGuard reports a copy of the index to a pointer that is skipped for index 0.
func checkZeroGuard(c *rule.Check, b *model.Build, given model.Given) {
	if len(b.Given[model.Index]) > 1 || flow.IsBasic(given.Place.Type, types.IsNumeric) {
		return
	}
	points := []flow.Point{given.Point}
	if options := given.Value.Options(); len(options) == 2 && options[0].Kind == flow.Address && options[1].IsNil() {
		points = append(points, options[0].Base.Born)
	}
	for _, p := range points {
		for _, fact := range p.FactsBeyond(b.Value.Root().Born) {
			if index := fact.Filled(); c.Is(b.Source, model.Index)(index) {
				c.Report(fact.Node, dropGuard(c, b.Source, fact), "%s is copied only when it is not 0, so the first call's fragments have no index", rule.Quote(index))
			}
		}
	}
}
