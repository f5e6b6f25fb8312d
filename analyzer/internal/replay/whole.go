package replay

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/flow"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

// checkFinal reports the whole arguments being appended after their pieces.
func checkFinal(c *rule.Check, move *model.Move, joins []*model.Move) {
	if !move.Kept || !model.Final(move.Part, move.Point) || asksProgress(c, move.Point, move.Part.Call) {
		return
	}
	shared, joined := false, false
	for _, join := range joins {
		joined = joined || join.At.Cell == move.At.Cell
		shared = shared || join.Node == move.Node
	}
	emptied := slices.ContainsFunc(c.Restarts(move.At.Cell, move.Part.Call.Chunk), func(store *flow.Store) bool {
		// Making a slot that is missing leaves one that is there as it is.
		return store.Reaches(move.Point) && !store.Knows(func(fact *flow.Fact) bool {
			return fact.Lacks() != nil && model.CellOf(fact.Lacks().Options()[0]).Covers(move.At.Cell)
		}) && (store.Op == flow.Delete || store.Place.Kind != flow.Variable || c.Outlives(store.Place, move.Part.Call))
	})
	if !joined || emptied {
		return
	}
	node, fix := move.Node, replaceInstead(c, move)
	if shared {
		node = callSite(move.Point, move.Part.Value, node)
		fix.Require(false) // the fragments take the same append
	}
	c.Report(node, fix, "%s is the whole of the arguments, and is appended after their fragments, %s", rule.Quote(move.Part.Value), doubled)
}

// callSite returns the call through which v came to p, or otherwise.
func callSite(p flow.Point, v *flow.Value, otherwise ast.Node) ast.Node {
	for scope := p.Scope; scope != nil; scope = scope.Parent {
		if scope.Call != nil && slices.Contains(scope.Args, v) {
			otherwise = scope.Call
		}
	}
	return otherwise
}

// asksProgress reports whether the code at p has looked at state that may say what was streamed so far.
func asksProgress(c *rule.Check, p flow.Point, call *model.Call) bool {
	return slices.ContainsFunc(p.FactsSince(call.Chunk.Start), func(fact *flow.Fact) bool { return !c.Plain(fact, call) })
}

// checkPlaceholder reports the "{}" of Anthropic's start event at the head of a buffer.
func checkPlaceholder(c *rule.Check, joins []*model.Move) {
	for _, seed := range c.Moves {
		if !seed.Kept || !isPlaceholder(seed.Part, seed.Point) || testedAnywhere(c, seed.Part) {
			continue
		}
		for _, join := range joins {
			if join.Part.Call.Dialect != model.Blocks || seed.At.Cell != join.At.Cell || asksProgress(c, join.Point, join.Part.Call) ||
				slices.ContainsFunc(c.Restarts(join.At.Cell, join.Part.Call.Chunk), func(store *flow.Store) bool {
					return store.Reaches(join.Point) && store.Place == join.Place || seed.Reaches(store.Point) && store.Value.IsZero()
				}) {
				continue
			}
			at := seed.SeenFrom(model.Dispatch(seed.Point), seed.Node)
			c.Report(at, dropPlaceholder(c, at, join), "%s starts as %s, the {} that opens a block, and the fragments follow it, %s",
				rule.Quote(join.Place), rule.Quote(seed.Part.Value), doubled)
		}
	}
}

// isPlaceholder reports whether part is the input of a start event, which the code at p has not seen to be more than {}.
func isPlaceholder(part model.Part, p flow.Point) bool {
	if part.Role != model.Args || part.Call.Dialect != model.Blocks || !model.Opening(part, p) {
		return false
	}
	return !p.Knows(func(fact *flow.Fact) bool {
		if !fact.Mentions(func(v *flow.Value) bool { return v == part.Value }) || fact.Exists() != nil {
			return false
		}
		// Text that is not empty may still be "{}"; a map that is not empty is more.
		filled := fact.Filled()
		if filled != nil {
			return !flow.IsBytes(filled.Type) && !flow.IsBasic(filled.Type, types.IsString)
		}
		return !fact.Mentions(func(v *flow.Value) bool { return flow.TypeName(v.Type) == "error" })
	})
}

// checkForwarded reports the placeholder or the whole arguments going out as one more fragment.
func checkForwarded(c *rule.Check) {
	forwarded := func(b *model.Build, test func(model.Part, flow.Point) bool) (model.Given, model.Part, bool) {
		for _, given := range b.Given[model.Args] {
			for _, part := range c.Carried(given.Value, given.Point) {
				if b.InDelta() && test(part, given.Point) {
					return given, part, true
				}
			}
		}
		return model.Given{}, model.Part{}, false
	}
	for _, b := range c.Builds {
		for _, given := range b.Given[model.Args] {
			joined := slices.IndexFunc(given.Value.Options(), func(v *flow.Value) bool { return c.Holds(v) == model.Args })
			if joined >= 0 && b.Under("delta") && model.AtBlockEnd(given.Point) && slices.ContainsFunc(c.Builds, func(other *model.Build) bool {
				piece, from, ok := forwarded(other, model.Piece)
				return ok && other.Type == b.Type && other.Under("delta") && !asksProgress(c, given.Point, from.Call) && !asksProgress(c, piece.Point, from.Call)
			}) {
				buffer := given.Value.Options()[joined]
				c.Report(callSite(given.Point, given.Value, given.Node), nil, "%s holds fragments that were sent already, and goes out as one more, %s; leave it out", rule.Quote(buffer), doubled)
			}
		}
		given, part, ok := forwarded(b, func(part model.Part, p flow.Point) bool {
			return model.Final(part, p) && !asksProgress(c, p, part.Call) || isPlaceholder(part, p) && !testedAnywhere(c, part)
		})
		if !ok || given.Value.Kind == flow.Operation && given.Value.Name == "slice" || !slices.ContainsFunc(c.Builds, func(other *model.Build) bool {
			piece, from, ok := forwarded(other, model.Piece)
			return ok && other.Type == b.Type && from.Call.Dialect == part.Call.Dialect && piece.Place.Name == given.Place.Name && other.Tags() == b.Tags()
		}) {
			continue
		}
		what := "the whole of the arguments"
		if part.Call.Dialect == model.Blocks {
			what = "the {} that opens a block"
		}
		c.Report(callSite(given.Point, part.Value, given.Node), nil, "%s is %s, and goes out as one more fragment, so clients join text that is not JSON; leave it out",
			rule.Quote(part.Value), what)
	}
}

// testedAnywhere reports whether some condition tells the part from {}, by its text or its size.
func testedAnywhere(c *rule.Check, part model.Part) bool {
	return slices.ContainsFunc(c.Tests, func(test flow.Test) bool {
		inputs := test.Inputs()
		return slices.Contains(inputs, part.Value) && slices.ContainsFunc(inputs, func(v *flow.Value) bool {
			if v.Kind != flow.Operation || len(v.Args) != 2 || v.Args[0].Kind != flow.Length {
				return v.Text() == "{}"
			}
			measured := v.Args[0].Base.Type
			return !v.Args[1].IsZero() || !flow.IsBytes(measured) && !flow.IsBasic(measured, types.IsString)
		})
	})
}
