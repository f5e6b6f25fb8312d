package replay

import (
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

// checkRebuilt reports calls that were made from an accumulator and go back into it:
//
//	calls := finish(slots)
//	add(slots, calls)
func checkRebuilt(c *rule.Check) {
	for _, move := range c.Moves {
		appendsText := move.Appends() && move.Exact && move.Role == model.Args
		if !appendsText || move.Call.Is(model.Raw) || len(move.Place.Options()) > 2 {
			continue
		}
		for _, held := range c.Was(move.Source, move.Call) {
			gathered := func(join *model.Move) bool { return feedsBack(c, move, held, join) }
			if i := slices.IndexFunc(c.Joins, gathered); i >= 0 {
				table := c.Joins[i].At.Table()
				node, fix := freshAccumulator(c, move, held.Store, table)
				c.Report(node, fix, "%s was rebuilt from %s and is added to it again, %s",
					model.Quote(move.Call.List()), model.Quote(table), doubled)
				break
			}
		}
	}
}

// feedsBack reports whether held is the text that join gathered, and move adds it to the same slots while they have it.
func feedsBack(c *rule.Check, move *model.Move, held model.Given, join *model.Move) bool {
	isBuffer := func(input *model.Value) bool { return model.CellOf(input) == join.At.Cell }
	if join.At.Slot == nil || join.Seq > move.Seq || !slices.ContainsFunc(held.Value.Inputs(), isBuffer) {
		return false
	}
	resets := c.ResetsBetween(join.At, held.Point, move.Seq)
	return c.Covers(move.Place, join.At.Cell) && !slices.ContainsFunc(resets, model.Reset.Prunes)
}
