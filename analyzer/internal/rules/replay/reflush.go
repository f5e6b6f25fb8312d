package replay

import (
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

// checkReflush reports a table that is emitted whole after each block and never pruned:
//
//	case "content_block_stop":
//		for _, call := range calls {
//			out <- call
//		}
func checkReflush(c *rule.Check) {
	for _, flush := range c.Flushes {
		call := flush.Fillers[0].Call
		if !model.AtBlockEnd(flush.Start) || !call.Chunk.Contains(flush.Start) || len(flush.Exits) == 0 {
			continue
		}
		at := model.At(flush.Slot)
		at.Slot = flush.Slot
		pruned := slices.ContainsFunc(c.Resets(at, call, call.Chunk), model.Reset.Prunes)
		sifted := func(exit model.Exit) bool { return isSifted(c, flush, exit, call) }
		if !pruned && !slices.ContainsFunc(flush.Exits, sifted) {
			c.Report(flush.Node, nil, "all of %s is emitted at the end of every block and never pruned, "+
				"so earlier calls run again; delete each call once it is out", model.Quote(flush.Table))
		}
	}
}

// isSifted reports whether only some of the calls take the exit, or they go to a snapshot that lasts for one chunk.
func isSifted(c *rule.Check, flush *model.Flush, exit model.Exit, call *model.Call) bool {
	if exit.List != nil && !c.Outlives(exit.List, call) && !c.Handed(c.End(exit.List), model.Handover.Forwards) {
		return true
	}
	return exit.KnowsSince(flush.Start, func(fact *model.Fact) bool {
		return fact.Exists == nil &&
			fact.Mentions(func(v *model.Value) bool { return v == flush.Position || c.Varies(v, call) })
	})
}
