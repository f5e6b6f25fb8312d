// Package flushorder reports calls that leave a map in its random order.
package flushorder

import (
	_ "embed"
	"go/ast"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

//go:embed page.md
var page string

// Rule returns the rule.
func Rule() rule.Rule { return rule.Rule{Name: "flushorder", Page: page, Run: run} }

const message = "calls leave the map %s in random order, " +
	"so tools run, and enter the history, in a different order each time"

// run matches either of these, where calls is a map that a stream fills:
//
//	for _, call := range calls { out = append(out, call) }
//	out := slices.Collect(maps.Values(calls))
func run(c *rule.Check) {
	for _, flush := range c.Flushes {
		sorted := flush.Ordered || flush.Keys != nil && c.Sorted(flush.Walks(), flush.Keys.Point)
		shows := func(exit model.Exit) bool { return showsOrder(c, flush, exit) }
		if sorted || c.Reported(flush.Node) || !slices.ContainsFunc(flush.Exits, shows) || holdsOne(flush) {
			continue
		}
		if collect, ok := flush.Node.(*ast.CallExpr); ok && flush.Position == nil {
			c.Report(collect, collectSorted(c, collect, flush.Over.Node), message, model.Quote(flush.Table))
		} else {
			c.Report(flush.Node, sortKeys(c, flush), message, model.Quote(flush.Table))
		}
	}
}

// showsOrder reports whether whoever gets the calls by this exit gets them in the map's order.
func showsOrder(c *rule.Check, flush *model.Flush, exit model.Exit) bool {
	// if slot.ID == wanted { … }
	picked := exit.KnowsSince(flush.Start, func(fact *model.Fact) bool { return fact.Matches() })
	// A fragment with an index is placed by its receiver.
	indexed := slices.ContainsFunc(c.Builds, func(b *model.Build) bool {
		return b.In(exit.Value) && b.Gets(model.Index) && b.IsPartial()
	})
	sorted := exit.List != nil && c.Sorted(exit.List, exit.Point)
	return !picked && !indexed && !sorted && !exit.Concurrent(flush.Scope)
}

// holdsOne reports whether each block is taken out when it ends, before the next begins.
func holdsOne(flush *model.Flush) bool {
	return model.AtBlockEnd(flush.Start) || slices.ContainsFunc(flush.Fillers, func(move *model.Move) bool {
		resets := move.Trace.Resets(move.At, move.Call, move.Trace.Scope)
		return slices.ContainsFunc(resets, func(reset model.Reset) bool {
			oneBlock := move.Call.Format == model.Blocks && !reset.Whole
			return reset.How == model.Deleted && (model.AtBlockEnd(reset.Point) || oneBlock)
		})
	})
}
