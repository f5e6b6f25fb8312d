// Package flushorder reports calls that leave a map in its random order.
package flushorder

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/edit"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/flow"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

//go:embed page.md
var page string

// Rule returns the rule.
func Rule() rule.Rule { return rule.Rule{Name: "flushorder", Page: page, Run: run} }

const message = "calls leave the map %s in random order, so tools run, and enter the history, in a different order each time"

func run(c *rule.Check) {
	for _, flush := range c.Flushes() {
		if flush.Ordered || c.Reported(flush.Node) || flush.Keys != nil && sortedLater(c, model.Exit{Point: flush.Keys.Point, List: flush.Walks()}) {
			continue
		}
		if slices.ContainsFunc(c.Exits(flush), func(exit model.Exit) bool { return !sortedLater(c, exit) && !picked(flush, exit) && !indexed(c, exit) }) &&
			!holdsOne(c, flush) {
			c.Report(flush.Node, sortKeys(c, flush), message, rule.Quote(flush.Table))
		}
	}
	for _, call := range c.Calls {
		checkCollect(c, call)
	}
}

// checkCollect reports slices.Collect(maps.Values(table)).
func checkCollect(c *rule.Check, call *flow.Call) {
	if call.Package() != "slices" || call.Name != "Collect" || call.Result == nil || call.Args[0].Kind != flow.Operation || call.Args[0].Name != "Values" {
		return
	}
	table := call.Args[0].Args[0]
	if edit.KeyType(table.Type) == nil || len(c.Fillers(table)) == 0 || c.Reported(call.Node) || sortedLater(c, model.Exit{Point: call.Point, List: call.Result}) {
		return
	}
	c.Report(call.Node, collectSorted(c, call.Node, call.Args[0].Node), message, rule.Quote(table))
}

// holdsOne reports whether each block is taken out when it ends, before the next begins.
func holdsOne(c *rule.Check, flush model.Flush) bool {
	return model.AtBlockEnd(flush.Start) || slices.ContainsFunc(flush.Fillers, func(move *model.Move) bool {
		trace := c.Model.TraceOf(move)
		return slices.ContainsFunc(trace.Restarts(move.At.Cell, trace.Scope), func(store *flow.Store) bool {
			return store.Op == flow.Delete && !flow.IsBuilder(store.Place.Type) &&
				(model.AtBlockEnd(store.Point) || move.Part.Call.Dialect == model.Blocks && store.Place.Kind == flow.Elem)
		})
	})
}

// indexed reports whether the call leaves as a fragment with an index, by which its receiver places it.
func indexed(c *rule.Check, exit model.Exit) bool {
	return slices.ContainsFunc(c.Builds, func(b *model.Build) bool {
		return slices.Contains(b.Surroundings(), exit.Value.Bare()) && b.IsPiece() && len(b.Given[model.Index]) > 0
	})
}

// picked reports whether the loop looks for one entry.
func picked(flush model.Flush, exit model.Exit) bool {
	return slices.ContainsFunc(exit.FactsSince(flush.Start), func(fact *flow.Fact) bool {
		cond := fact.Cond
		return cond.Kind == flow.Operation && (cond.Name == "==" && fact.Holds || cond.Name == "!=" && !fact.Holds) &&
			!slices.ContainsFunc(cond.Args, func(arg *flow.Value) bool { return arg.Kind == flow.Const })
	})
}

// sortedLater reports whether the list that the calls go to is put in order afterwards.
func sortedLater(c *rule.Check, exit model.Exit) bool {
	if exit.List == nil {
		return false
	}
	aliases := c.Aliases(c.End(exit.List))
	isList := func(v *flow.Value) bool {
		return slices.ContainsFunc(v.Inputs(), func(input *flow.Value) bool {
			return slices.ContainsFunc(aliases, func(alias flow.Alias) bool { return alias.Within(input) })
		})
	}
	var calls []*flow.Call
	var stores []*flow.Store
	for _, alias := range aliases {
		calls, stores = append(calls, c.CallsWith(alias.Value)...), append(stores, c.Writes(alias.Root())...)
	}
	return slices.ContainsFunc(calls, func(call *flow.Call) bool {
		sorts := call.Package() == "sort" || strings.Contains(strings.ToLower(call.Name), "sort")
		return sorts && call.Seq > exit.Seq && slices.ContainsFunc(call.Args, isList)
	}) || slices.ContainsFunc(stores, func(store *flow.Store) bool {
		// A sort by hand moves elements within the list.
		return store.Seq > exit.Seq && store.Op == flow.Set && store.Place.Kind == flow.Elem && isList(store.Place.Base)
	})
}
