package lostid

import (
	"go/types"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

// checkOverwrite reports an id or a name that each fragment writes over the last:
//
//	call.ID = tc.ID
//	call.Arguments += tc.Function.Arguments
func checkOverwrite(c *rule.Check) {
	for _, move := range c.Moves {
		if !keepsHeader(move) || !meetsContinuations(move) {
			continue
		}
		if move.Role == model.ID && c.Concatenates(move) {
			c.ReportStrict(move.Node,
				"%s is appended to the id, so a server that repeats it doubles it; keep the first",
				model.Quote(move.Source))
		}
		if move.Sets() && !isSpared(c, move) && !c.Reported(move.Node) {
			c.Report(move.Node, guard(c, move),
				"every fragment overwrites %s, and all but the first have an empty %s, so the call loses its %s",
				model.Quote(move.Place), model.Quote(move.Source), move.Role)
		}
	}
}

// keepsHeader reports whether move takes an id or a name to a slot that may be there already.
func keepsHeader(move *model.Move) bool {
	return move.Keeps(model.ID, model.Name) && !move.IsNew()
}

// meetsContinuations reports whether move is on the way of pieces that have no id or name.
func meetsContinuations(move *model.Move) bool {
	call := move.Call
	return call.HasContinuations() && call.Moved(func(join *model.Move) bool {
		return join.IsJoin() && (move.Reaches(join.Point) || join.Reaches(move.Point))
	})
}

// isSpared reports whether something may keep later fragments from the write, or undo it.
func isSpared(c *rule.Check, move *model.Move) bool {
	// Off the wire, nil is how a pointer says that there is nothing.
	present := !move.Call.Is(model.Raw) && gotype.Is[*types.Pointer](move.Source.Type) &&
		move.Knows(func(fact *model.Fact) bool { return fact.Exists == move.Source })
	isKey := move.Place.Bare().Key == move.Value
	if present || isKey || model.IsOpen(move.Call.Value) {
		return true
	}
	return c.Singled(move.Point, move.Call) || c.Rewritten(move) || c.Prepared(move.Call, move.Point)
}
