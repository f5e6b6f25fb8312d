// Package lostid reports calls that lose the id which their result must quote.
package lostid

import (
	_ "embed"
	"go/ast"
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/flow"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

//go:embed page.md
var page string

// Rule returns the rule.
func Rule() rule.Rule { return rule.Rule{Name: "lostid", Page: page, Run: run} }

func run(c *rule.Check) {
	for _, build := range c.Builds {
		checkRebuild(c, build)
	}
	for _, join := range c.Joins() {
		checkCapture(c, join)
	}
	for _, move := range c.Moves {
		checkOverwrite(c, move)
	}
}

const rejected = "so the tool's result cannot be matched to its call"

// checkRebuild judges a call that is made from another call, or from a slot.
func checkRebuild(c *rule.Check, b *model.Build) {
	origin, ok := c.OriginOf(b)
	if !ok || !needsID(c, b) || c.Reported(b.Node()) {
		return
	}
	if origin.ID == nil {
		checkNumbered(c, b, origin.Call)
		return
	}
	if given := b.Given[model.ID]; len(given) > 0 && !isBlank(given) {
		if len(given) == 1 && origin.Call != nil && !c.Reads(origin.Call, model.ID) && generated(c, given[0].Value, origin.Call) &&
			!c.Reported(given[0].Node) && !copiedWhole(origin.Call) && !neverSet(c, origin) {
			reportGenerated(c, given[0], origin.ID)
		}
		return
	}
	if neverSet(c, origin) || onPurpose(c, b, origin) || !leftEmpty(c, b) || origin.Call != nil && origin.Call.Fragment && !finishes(b, origin.Call) || origin.Slot != nil && b.IsPiece() {
		return
	}
	node := visibleAt(b, origin.ID)
	c.Report(node, copyID(c, b, node, origin.ID), "the call is rebuilt without %s, %s", rule.Quote(origin.ID), rejected)
}

func isBlank(given []model.Given) bool {
	return len(given) == 1 && given[0].Value.IsZero() && given[0].Value.Node != nil
}

func reportGenerated(c *rule.Check, given model.Given, id *flow.Value) {
	what := "a generated id"
	if c.Exactly(given.Value).Role == model.Index {
		what = "the item's id"
	}
	c.Report(given.Node, preferSource(c, given, id),
		"%s takes the place of %s, which is never read, so the provider gets back an id that it did not give the call", what, rule.Quote(id))
}

// checkNumbered reports ids that are made from a number which restarts with each chunk.
func checkNumbered(c *rule.Check, b *model.Build, source *model.Call) {
	if given := b.Given[model.ID]; len(given) == 1 && source != nil && source.Streamed && source.Dialect != model.Chat &&
		(source.Chunk.Repeats() || b.InDelta()) {
		if key := c.KeyOf(given[0].Value, source); key.Basis == model.ByPosition || key.Basis == model.ByCounter {
			c.Report(given[0].Node, nil, "the id is made from %s, which restarts with each chunk, so calls from different chunks share one; count through the whole stream", rule.Quote(key.Value))
		}
	}
}

// onPurpose reports whether the code has seen to the id: it has tested it on the way to b, or it keeps
// it for the result and makes b only for a check or a run.
func onPurpose(c *rule.Check, b *model.Build, origin model.Origin) bool {
	if b.First().Knows(func(fact *flow.Fact) bool { return fact.Lacks() == origin.ID }) {
		return true
	}
	// An empty id that is spelled out, from a type of the package's own, is by one who knows that there is none.
	if isBlank(b.Given[model.ID]) && origin.Call != nil && origin.ID.Tag == "" && flow.PackageOf(origin.ID.Owner) == c.Model.Pass.Pkg.Path() {
		return true
	}
	return origin.Call != nil && !origin.Call.Streamed && c.Holds(origin.ID) != model.ID && c.Reads(origin.Call, model.ID) && !b.IsListed() && !c.HandedOn(b.Value)
}

// neverSet reports whether the origin is one of a list of calls that were all made here without an id.
func neverSet(c *rule.Check, origin model.Origin) bool {
	if origin.Call == nil || origin.Call.List() == nil {
		return false
	}
	items := origin.Call.List().Items()
	return len(items) > 0 && !slices.ContainsFunc(items, func(item *flow.Store) bool {
		return slices.ContainsFunc(item.Value.Options(), func(v *flow.Value) bool {
			return v.Kind != flow.Const && (v.Bare().Kind != flow.Object || !c.Load(c.Rebase(origin.ID, origin.Call.Value, v), item.Point).IsZero())
		})
	}) && c.Holds(origin.ID) != model.ID
}

func needsID(c *rule.Check, b *model.Build) bool {
	return c.IsCall(b) && !b.NeedsNoID() && (b.Type == nil || model.FieldFor(b.Type, model.ID) >= 0)
}

// finishes reports whether b is a call in its own right, though its source came in a stream.
// A slot or a progress event may get its id another way.
func finishes(b *model.Build, source *model.Call) bool {
	return model.Final(model.Part{Role: model.Args, Call: source, Value: b.Given[model.Args][0].Value.Options()[0].Bare()}, b.First().Point) ||
		b.InDelta() && !slices.ContainsFunc(source.Parts, func(part model.Part) bool { return part.Role == model.ID && len(part.Value.Uses) > 0 })
}

func copiedWhole(call *model.Call) bool {
	return slices.ContainsFunc(call.Moves, func(move *model.Move) bool {
		return move.Part.Role == model.Copy && move.Part.Value == call.Value && move.Kept
	})
}

// leftEmpty reports whether nothing gives the value an id later, or sends one along with it.
func leftEmpty(c *rule.Check, b *model.Build) bool {
	if !b.StartsEmpty() || !c.Matters(b, model.ID) || c.Accompanied(b, model.ID) || slices.ContainsFunc(b.Value.Stores, func(store *flow.Store) bool { return store.Op == flow.Clobber }) {
		return false
	}
	// One of the package's functions that was not followed may set it.
	for _, alias := range b.Aliases {
		if slices.ContainsFunc(c.CallsWith(alias.Value), func(call *flow.Call) bool { return call.Seq > b.First().Seq && c.Model.SetsIDs(call.Func) }) {
			return false
		}
	}
	if b.Type == nil {
		return true
	}
	field := flow.StructOf(b.Type).Field(model.FieldFor(b.Type, model.ID))
	return !slices.ContainsFunc(c.Stores, func(store *flow.Store) bool {
		return store.Seq > b.First().Seq && store.Place.Options()[0].Var == field && store.Place.Options()[0].Root().Kind != flow.Object
	})
}

// generated reports whether v is made up: text that owes nothing to any id.
func generated(c *rule.Check, v *flow.Value, call *model.Call) bool {
	return v.Kind != flow.Const && !slices.ContainsFunc(v.Inputs(), func(input *flow.Value) bool {
		isText := input.Type == nil && input.Kind != flow.Position && input.Kind != flow.Length || flow.IsBasic(flow.Pointee(input.Type), types.IsString)
		switch input.Kind {
		case flow.Field, flow.Elem, flow.Input:
			return isText && !c.Is(call, model.Name, model.Index, model.Args)(input) || input == call.Value || input.Bare() == call.Value
		}
		return false
	})
}

// visibleAt returns where to report b: where it is made or, if that is in a constructor, the call that has the id at hand.
func visibleAt(b *model.Build, id *flow.Value) ast.Node {
	for scope := b.First().Scope; scope != nil; scope = scope.Parent {
		if scope.Kind != flow.Body {
			continue
		}
		holdsSource := scope.Contains(id.Root().Born) || slices.ContainsFunc(scope.Args, func(arg *flow.Value) bool { return id.Within(arg.Bare()) })
		if _, declared := scope.Node.(*ast.FuncDecl); declared && !holdsSource && scope.Call != nil {
			return scope.Call
		}
		break
	}
	return b.Node()
}
