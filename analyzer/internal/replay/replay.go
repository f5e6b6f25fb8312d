// Package replay reports argument text that is counted twice.
package replay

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
func Rule() rule.Rule { return rule.Rule{Name: "replay", Page: page, Run: run} }

func run(c *rule.Check) {
	joins := c.Joins()
	for _, join := range joins {
		checkSeed(c, join)
		checkStale(c, join)
	}
	for _, move := range c.Moves {
		if move.Op != flow.Append || !move.Exact {
			continue
		}
		checkRebuilt(c, move, joins)
		checkFinal(c, move, joins)
		if move.Kept && move.Part.Role == model.Name && move.Part.Call.Raw && c.Holds(move.At.Place) == model.Name {
			c.ReportStrict(move.Node, "%s is appended to the name, so a server that repeats it doubles it; keep the first", rule.Quote(move.Part.Value))
		}
	}
	checkFeeds(c)
	checkPlaceholder(c, joins)
	checkForwarded(c)
	checkReflush(c)
}

const doubled = "so the arguments are no longer JSON"

// follows reports whether join runs after first for one fragment, whatever the fragment is.
func follows(c *rule.Check, first flow.Point, join *model.Move) bool {
	return first.Reaches(join.Point) && !leftEarly(first, join.Point) && !slices.ContainsFunc(join.FactsBeyond(first), func(fact *flow.Fact) bool {
		// That a slot was found says nothing if the lookup was made before the first write.
		found := fact.Exists()
		return !c.Plain(fact, join.Part.Call) || found != nil && first.Knows(func(earlier *flow.Fact) bool { return earlier.Lacks() == found })
	})
}

// leftEarly reports whether a helper around first returns right after it, which its caller may notice.
func leftEarly(first, then flow.Point) bool {
	for scope := first.Scope; !scope.Contains(then); scope = scope.Parent {
		if scope.Exit != nil && scope.Exit.Kind == flow.Body && scope.Exit.Results() > 1 {
			return true
		}
	}
	return false
}

// checkSeed reports a fragment whose arguments are in the buffer already when they are appended.
func checkSeed(c *rule.Check, join *model.Move) {
	for _, seed := range join.Part.Call.Moves {
		// The fragment may have been emptied once it had started the slot.
		if len(join.Value.Options()) > 1 && seed.Value != join.Value {
			continue
		}
		if seed == join || !seed.Kept || !seed.Exact || seed.Part != join.Part && (seed.Part.Role != model.Copy || !join.Part.Value.Within(seed.Part.Value)) {
			continue
		}
		filed := seed.At.Filed
		if !sameBuffer(seed, join) || !follows(c, seed.Point, join) || filed != nil && filed.Seq < join.Seq && !follows(c, filed.Point, join) ||
			filed != nil && filed.Seq > join.Seq && !join.Reaches(filed.Point) || blanked(c, seed, join) {
			continue
		}
		if seed.Op == flow.Append {
			node, fix := dropRepeat(c, step{seed.Point, seed.Node}, step{join.Point, join.Node}, c.Buffer(join.Node), join.Part.Value)
			c.Report(node, fix, "%s is appended to %s a second time, %s",
				rule.Quote(join.Part.Value), rule.Quote(join.Place), doubled)
		} else if !c.Reported(join.Node) {
			c.Report(join.Node, seedEmpty(c, seed, join), "%s starts with %s (line %d) and then gets it again, so a first fragment with text counts twice",
				rule.Quote(join.Place), rule.Quote(join.Part.Value), c.Model.Pass.Fset.Position(seed.Node.Pos()).Line)
		}
	}
}

func sameBuffer(seed, join *model.Move) bool {
	if seed.Part.Role == model.Copy {
		return seed.At.Covers(join.At.Cell) && join.At.Place.Bare().Name == join.Part.Value.Name
	}
	return seed.At.Cell == join.At.Cell && (seed.Op != flow.Append || seed.At.Place == join.At.Place)
}

// blanked reports whether the buffer is given something else between seed and join.
func blanked(c *rule.Check, seed, join *model.Move) bool {
	return slices.ContainsFunc(c.Restarts(join.At.Cell, join.Part.Call.Chunk), func(store *flow.Store) bool {
		empties := store.Op == flow.Delete || store.Value.Kind == flow.Const ||
			store.Value.Kind == flow.Object && store.Place.Kind == flow.Field && len(store.Value.Homes) > 0 && store.Seq > seed.Seq && store != seed.At.Filed && !builtFrom(store.Value, seed)
		return empties && store.Seq > seed.Seq && store.Seq < join.Seq
	})
}

func builtFrom(object *flow.Value, seed *model.Move) bool {
	return seed.Place.Options()[0].Root() == object
}

// checkFeeds judges the uses of an SDK's accumulator.
func checkFeeds(c *rule.Check) {
	feeds := c.Feeds()
	for i, feed := range feeds {
		for _, first := range feeds[:i] {
			if first.Recv == feed.Recv && first.Args[0] == feed.Args[0] && (first.Dominates(feed.Point) || first.Reaches(feed.Point) && len(feed.FactsBeyond(first.Point)) == 0) && !reset(c, first, feed) {
				node, fix := dropRepeat(c, step{first.Point, first.Node}, step{feed.Point, feed.Node}, c.Buffer(feed.Node), feed.Args[0])
				c.Report(node, fix, "%s is given to %s a second time, %s",
					rule.QuoteName(feed.Args[0]), rule.Quote(feed.Recv), doubled)
			}
		}
		if !feed.Resets {
			checkStaleFeed(c, feed)
		}
	}
}

func reset(c *rule.Check, first, second model.Feed) bool {
	return slices.ContainsFunc(c.Deref(first.Recv).Stores, func(store *flow.Store) bool {
		return store.Op == flow.Set && first.Seq < store.Seq && store.Seq < second.Seq
	})
}

// checkRebuilt reports calls that were made from an accumulator and go back into it.
func checkRebuilt(c *rule.Check, move *model.Move, joins []*model.Move) {
	call := move.Part.Call
	if move.Part.Role != model.Args || call.List() == nil || call.Raw || move.Place.Kind == flow.Choice && len(move.Place.Args) > 2 {
		return
	}
	for _, join := range joins {
		cell := join.At.Cell
		if join.At.Slot == nil || join.Seq > move.Seq || !c.Touches(move.Store, cell) {
			continue
		}
		for _, item := range call.List().Items() {
			from := item.Value
			if from.Kind == flow.Address {
				from = from.Base
			}
			held := c.Load(c.Rebase(move.Part.Value, call.Value, from), item.Point)
			emptied := slices.ContainsFunc(c.Restarts(cell, c.Scope), func(store *flow.Store) bool {
				return item.Seq < store.Seq && store.Seq < move.Seq && (store.Op == flow.Delete || store.Place.Kind != flow.Elem && model.CellOf(store.Place).Covers(model.CellOf(join.At.Table())))
			})
			if emptied || !slices.ContainsFunc(held.Inputs(), func(input *flow.Value) bool { return model.CellOf(input) == cell }) {
				continue
			}
			node, fix := freshAccumulator(c, move, item, join.At.Table())
			c.Report(node, fix, "%s was rebuilt from %s and is added to it again, %s", rule.Quote(call.List()), rule.Quote(join.At.Table()), doubled)
			return
		}
	}
}
