package replay

import (
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

// checkSeeds reports a fragment whose arguments are in the buffer already when they are appended:
//
//	if calls[tc.Index] == nil {
//		calls[tc.Index] = &tc
//	}
//	calls[tc.Index].Function.Arguments += tc.Function.Arguments
func checkSeeds(c *rule.Check) {
	for _, join := range c.Joins {
		for _, seed := range join.Call.Moves {
			if seed != join && bringsSameText(seed, join) && precedes(c, seed, join) && !blanked(c, seed, join) {
				reportSeed(c, seed, join)
			}
		}
	}
}

func reportSeed(c *rule.Check, seed, join *model.Move) {
	piece, buffer := model.Quote(join.Source), model.Quote(join.Place)
	if seed.Appends() {
		first, second := step{seed.Point, seed.Node}, step{join.Point, join.Node}
		node, fix := dropRepeat(c, first, second, c.Buffer(join.Node), join.Source)
		c.Report(node, fix, "%s is appended to %s a second time, %s", piece, buffer, doubled)
	} else if !c.Reported(join.Node) {
		c.Report(join.Node, seedEmpty(c, seed, join),
			"%s starts with %s (line %d) and then gets it again, so a first fragment with text counts twice",
			buffer, piece, c.Model.Line(seed.Node))
	}
}

// bringsSameText reports whether seed puts the piece that join appends in the buffer that join appends to.
func bringsSameText(seed, join *model.Move) bool {
	// A piece that may be empty may have been emptied once it had started the slot.
	if !seed.Kept || !seed.Exact || len(join.Value.Options()) > 1 && seed.Value != join.Value {
		return false
	}
	if seed.Role == model.Copy {
		sameField := join.At.Place.Bare().Name == join.Source.Name
		return join.Source.Within(seed.Source) && seed.At.Covers(join.At.Cell) && sameField
	}
	return seed.Source == join.Source && seed.At.Cell == join.At.Cell &&
		(!seed.Appends() || seed.At.Place == join.At.Place)
}

// precedes reports whether a fragment that goes through seed, and has its slot filed, goes through join too.
func precedes(c *rule.Check, seed, join *model.Move) bool {
	switch filed := seed.At.Filed; {
	case !c.Follows(seed.Point, join.Point, join.Call):
		return false
	case filed == nil:
		return true
	case filed.Seq < join.Seq:
		return c.Follows(filed.Point, join.Point, join.Call)
	default:
		// It is filed afterwards, so it matters only if join extends that very copy.
		extends := func(place *model.Value) bool { return place.IsLocal() && c.Covers(seed.Place, model.CellOf(place)) }
		return join.Reaches(filed.Point) && slices.ContainsFunc(join.Place.Options(), extends)
	}
}

// blanked reports whether the buffer may lose its text between seed and join.
func blanked(c *rule.Check, seed, join *model.Move) bool {
	at := join.At
	at.Filed = seed.At.Filed
	return slices.ContainsFunc(c.ResetsBetween(at, seed.Point, join.Seq), func(reset model.Reset) bool {
		return reset.How != model.Replaced && !reset.Holds(seed.Place)
	})
}
