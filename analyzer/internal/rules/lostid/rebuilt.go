package lostid

import (
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

// checkRebuilt reports a call that is made from another call, or from a slot, without its id:
//
//	ToolCall{Name: tc.Function.Name, Arguments: tc.Function.Arguments}
func checkRebuilt(c *rule.Check) {
	for _, b := range c.Builds {
		id := b.Origin.ID
		if id == nil || b.Gets(model.ID) && !isBlank(b) || !b.NeedsID() {
			continue
		}
		node := b.Site(id)
		if isFinished(b) && b.Lacks(model.ID) && !isExcused(c, b) && !c.Reported(node) {
			c.Report(node, copyID(c, b, node, id), "the call is rebuilt without %s, %s", model.Quote(id), rejected)
		}
	}
}

// isBlank matches ToolCall{ID: ""}.
func isBlank(b *model.Build) bool {
	given := b.Given[model.ID]
	return len(given) == 1 && given[0].Value.IsZero() && given[0].Value.Node != nil
}

// isFinished reports whether b is a call in its own right. A slot or a progress event may get its id another way.
func isFinished(b *model.Build) bool {
	source, args := b.Origin.Call, b.Given[model.Args][0]
	switch {
	case source == nil:
		return !b.IsPartial()
	case !source.Is(model.Fragment):
		return true
	}
	whole := model.Part{Role: model.Args, Call: source, Value: args.Value.Options()[0].Bare()}
	return whole.IsFinal(b.First().Point) || b.IsFragment() && len(source.Uses(model.ID)) == 0
}

// isExcused reports whether the code knows that there is no id, or has seen to it in another way.
func isExcused(c *rule.Check, b *model.Build) bool {
	id, source := b.Origin.ID, b.Origin.Call
	switch {
	case model.Missing(b.First().Point, id), neverSet(c, b.Origin):
		return true
	case source == nil:
		return false
	case isBlank(b) && id.Tag == "" && gotype.PackageOf(id.Owner) == c.Model.Pass.Pkg.Path():
		return true // an empty id that is spelled out, from a type of the package's own
	}
	// It keeps the id for the result, and makes b only to check or to run the call.
	keepsID := !source.Is(model.Streamed) && c.Reads(source, model.ID)
	return keepsID && !b.IsListed() && !c.Handed(b.Value, model.Handover.Forwards)
}

// neverSet reports whether the origin is one of a list of calls that were all made here without an id.
func neverSet(c *rule.Check, origin model.Origin) bool {
	ids := c.Was(origin.ID, origin.Call)
	isSet := func(id model.Given) bool { return !id.Value.IsZero() }
	return len(ids) > 0 && !slices.ContainsFunc(ids, isSet) && c.Holds(origin.ID) != model.ID
}
