package replay

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/edit"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/flow"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

// A reuse is a loop that opens one stream after another, and the state that outlasts it.
type reuse struct {
	turns, reading *flow.Scope
}

func findReuse(chunk *flow.Value, reading *flow.Scope, cell model.Cell) (reuse, bool) {
	stream := model.Opened(chunk)
	if stream == nil || !reading.Repeats() {
		return reuse{}, false
	}
	turns := stream.Born.Scope.Repeater()
	ok := turns != nil && turns != reading && turns.Kind == flow.Loop && turns.Contains(reading.Start) && !turns.Contains(cell.Root.Born) && goesRound(turns, reading)
	return reuse{turns, reading}, ok
}

func (r reuse) report(c *rule.Check, node ast.Node, state *flow.Value, fix func() *edit.Fix, effect string) {
	if !c.Reported(node) {
		c.Report(node, fix(), "%s is not reset when the loop on line %d opens another stream, so %s",
			rule.Quote(state), c.Model.Pass.Fset.Position(r.turns.Node.Pos()).Line, effect)
	}
}

// checkStale reports slots that are filled from one stream after another.
func checkStale(c *rule.Check, join *model.Move) {
	call := join.Part.Call
	if join.At.Slot == nil || c.SlotKey(join).Basis != model.ByIndex {
		return
	}
	r, looped := findReuse(call.Value, call.Chunk, join.At.Cell)
	if !looped {
		checkReceiver(c, join)
	} else if !emptiedIn(c, join, r.turns) {
		fix := func() *edit.Fix { return renewTable(c, r.turns, join) }
		r.report(c, join.Node, join.At.Table(), fix, "its arguments are appended to the last one's")
	}
}

// emptiedIn reports whether something in scope may empty the slots that join fills.
func emptiedIn(c *rule.Check, join *model.Move, scope *flow.Scope) bool {
	call, table := join.Part.Call, join.At.Table()
	return c.Lent(model.CellOf(table), scope) || slices.ContainsFunc(c.Restarts(join.At.Cell, scope), func(store *flow.Store) bool {
		// Making a missing table or slot, and writing a slot back, empty nothing.
		if store.Knows(func(fact *flow.Fact) bool { return fact.Lacks() == table }) {
			return false
		}
		return store.Op == flow.Delete || !call.Chunk.Contains(store.Point) || store.Place == table || call.Dialect != model.Chat ||
			store.Knows(func(fact *flow.Fact) bool { return c.Is(call, model.ID, model.Name)(fact.Filled()) })
	})
}

// checkReceiver reports a public method that makes a request each time it is called, and joins
// the reply in a private field that nothing in the package empties.
func checkReceiver(c *rule.Check, join *model.Move) {
	method, table, stream := c.Scope.Node.(*ast.FuncDecl), join.At.Table(), model.Opened(join.Part.Call.Value)
	receiver := join.At.Root
	if len(receiver.Names) == 0 || receiver.Names[0].Kind() != types.RecvVar || table.Parent() != receiver || table.Var == nil || table.Var.Exported() ||
		!method.Name.IsExported() || !token.IsExported(flow.TypeName(receiver.Type)) || method.Type.Params.NumFields() < 2 ||
		stream == nil || stream.Born.Scope.Repeater() != nil || !slices.ContainsFunc(stream.Args, func(arg *flow.Value) bool { return flow.TypeName(arg.Type) == "Context" }) ||
		emptiedIn(c, join, c.Scope) || c.Reported(join.Node) {
		return
	}
	for _, trace := range c.Model.Traces {
		if trace != c.Trace && slices.ContainsFunc(trace.Stores, func(store *flow.Store) bool {
			return store.Place.Root().Kind != flow.Object && (store.Place.Var == table.Var || store.Place.Kind == flow.Elem && store.Place.Base.Var == table.Var ||
				store.Place.Kind == flow.Deref && flow.Declaration(store.Place.Type) == flow.Declaration(receiver.Type))
		}) {
			return
		}
	}
	c.Report(join.Node, renewTable(c, c.Scope, join), "%s is never reset, so the next call of %s appends its arguments to this one's", rule.Quote(table), method.Name.Name)
}

func checkStaleFeed(c *rule.Check, feed model.Feed) {
	accumulator := c.Deref(feed.Recv)
	cell := model.CellOf(accumulator)
	reading := feed.Scope.Repeater()
	if accumulator.Kind == flow.Choice || strings.Contains(cell.Path, "[]") || reading == nil {
		return
	}
	r, looped := findReuse(feed.Args[0], reading, cell)
	if !looped || slices.ContainsFunc(c.Restarts(cell, r.turns), func(store *flow.Store) bool { return store.Op != flow.Clobber }) {
		return
	}
	// The SDK's own methods do not reset it; the package's may.
	if !slices.ContainsFunc(c.Calls, func(call *flow.Call) bool {
		return r.turns.Contains(call.Point) && call.Package() == c.Model.Pass.Pkg.Path() &&
			slices.ContainsFunc(append(slices.Clip(call.Args), call.Recv), func(arg *flow.Value) bool { return arg != nil && model.CellOf(arg).Covers(cell) })
	}) {
		fix := func() *edit.Fix { return renewAccumulator(c, r.turns, r.reading, feed.Node.(*ast.CallExpr)) }
		r.report(c, feed.Node, accumulator, fix, "that stream is dropped or joined to the last one")
	}
}

// goesRound reports whether turns may start again after reading has delivered something.
func goesRound(turns, reading *flow.Scope) bool {
	return slices.ContainsFunc(turns.Again, func(again flow.Point) bool {
		return again.Seq > reading.Start.Seq && !slices.ContainsFunc(again.FactsSince(reading.Start), func(fact *flow.Fact) bool {
			// A retry may be made only while nothing has arrived.
			lacked := fact.Lacks()
			if lacked != nil && flow.TypeName(lacked.Type) != "error" && lacked.Type != nil {
				return true
			}
			return fact.Cond.Kind != flow.Operation && fact.Cond.Kind != flow.Result && fact.Cond.Kind != flow.Present && !fact.Holds
		})
	})
}
