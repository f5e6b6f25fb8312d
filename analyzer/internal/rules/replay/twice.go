package replay

import (
	"go/ast"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

// checkTwice reports a chunk whose list of fragments goes twice through one join:
//
//	add(slots, delta.ToolCalls)
//	add(slots, delta.ToolCalls)
func checkTwice(c *rule.Check) {
	type key struct {
		list *model.Value
		node ast.Node
		cell model.Cell
	}
	earlier := map[key]*model.Move{}
	for _, join := range c.Joins {
		if join.Call.Loop() == nil {
			continue
		}
		k := key{join.Call.List(), join.Node, join.At.Cell}
		if first := earlier[k]; first != nil && repeats(c, first, join) {
			one, other := step{first.Point, first.Node}, step{join.Point, join.Node}
			node, fix := dropRepeat(c, one, other, c.Buffer(join.Node), join.Source)
			c.Report(node, fix, "%s is added to %s a second time, %s",
				model.Quote(k.list), model.Quote(join.Place), doubled)
		}
		earlier[k] = join
	}
}

// repeats reports whether the second loop runs whenever the first has, and takes the same pieces to the same slots.
func repeats(c *rule.Check, first, second *model.Move) bool {
	call, one, other := second.Call, first.Call.Loop(), second.Call.Loop()
	sameSlots := first.Key.Basis == model.ByIndex && second.Key.Basis == model.ByIndex &&
		first.At.Table() == second.At.Table()
	takesAll := !c.Guarded(first.Point, first.Call) && !c.Guarded(second.Point, call)
	pruned := slices.ContainsFunc(c.ResetsBetween(second.At, first.Point, second.Seq), model.Reset.Prunes)
	follows := one != other && c.Follows(one.Start, other.Start, call)
	return sameSlots && takesAll && follows && !pruned
}
