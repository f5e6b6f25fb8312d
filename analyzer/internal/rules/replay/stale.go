package replay

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/libcall"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

// checkStale reports an accumulator that is filled from one stream after another:
//
//	calls := map[int]*Call{}
//	for range turns {
//		for chunk := range open() {
//			… calls[tc.Index].Arguments += tc.Function.Arguments
func checkStale(c *rule.Check) {
	for _, join := range c.Joins {
		if join.Key.Basis != model.ByIndex || c.Reported(join.Node) {
			continue
		}
		turns, table := model.Turns(join.Call.Value, join.Call.Chunk), model.Quote(join.At.Table())
		switch {
		case turns == nil || turns.Contains(join.At.Root.Born):
			method := requester(c, join)
			if method != nil && !emptiedIn(c, join, c.Scope) && !c.WrittenElsewhere(join.At.Table()) {
				c.Report(join.Node, renewTable(c, c.Scope, join),
					"%s is never reset, so the next call of %s appends its arguments to this one's", table, method.Name)
			}
		case !emptiedIn(c, join, turns):
			c.Report(join.Node, renewTable(c, turns, join), notReset+"its arguments are appended to the last one's",
				table, c.Model.Line(turns.Node))
		}
	}
	for _, feed := range c.Feeds {
		checkStaleFeed(c, feed)
	}
}

const notReset = "%s is not reset when the loop on line %d opens another stream, so "

// emptiedIn reports whether something in scope may empty the slots that join fills. In chat completions a slot that
// is set while the stream is read is being made or written back, unless that is done for a call's first fragment.
func emptiedIn(c *rule.Check, join *model.Move, scope *model.Scope) bool {
	call := join.Call
	opens := func(fact *model.Fact) bool { return c.Is(call, model.ID, model.Name)(fact.Filled) }
	return slices.ContainsFunc(c.Resets(join.At, call, scope), func(reset model.Reset) bool {
		renews := call.Format != model.Chat || !call.Chunk.Contains(reset.Point) || reset.Knows(opens)
		return reset.Prunes() || reset.How != model.Unseen && renews
	})
}

// requester returns the walked function if it is a public method that makes a request each time it is called,
// and joins the reply in a private field of its receiver. Otherwise it returns nil.
func requester(c *rule.Check, join *model.Move) *ast.FuncDecl {
	method, table, receiver := c.Scope.Node.(*ast.FuncDecl), join.At.Table(), join.At.Root
	ofReceiver := len(receiver.Names) > 0 && receiver.Names[0].Kind() == types.RecvVar && table.Parent() == receiver
	isPublic := method.Name.IsExported() && token.IsExported(gotype.TypeName(receiver.Type))
	if !ofReceiver || !isPublic || table.Var == nil || table.Var.Exported() {
		return nil
	}
	stream := model.Opened(join.Call.Value)
	takesContext := func(arg *model.Value) bool { return libcall.ClassOf(arg.Type) == libcall.Context }
	requests := stream != nil && stream.Born.Scope.Repeater() == nil && slices.ContainsFunc(stream.Args, takesContext)
	if !requests || method.Type.Params.NumFields() < 2 {
		return nil
	}
	return method
}

func checkStaleFeed(c *rule.Check, feed model.Feed) {
	at, reading := model.At(feed.Accumulator), feed.Scope.Repeater()
	if feed.Resets || reading == nil || at.Depth() > 0 || len(feed.Accumulator.Options()) > 1 {
		return
	}
	turns := model.Turns(feed.Chunk, reading)
	if turns != nil && !turns.Contains(at.Root.Born) && len(c.Resets(at, nil, turns)) == 0 && !c.Reported(feed.Node) {
		c.Report(feed.Node, renewAccumulator(c, turns, reading, feed.Node.(*ast.CallExpr)),
			notReset+"that stream is dropped or joined to the last one",
			model.Quote(feed.Accumulator), c.Model.Line(turns.Node))
	}
}
