package fragment

import (
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

// checkReplaced reports a list of the reply's calls that each chunk starts afresh:
//
//	calls = nil
//	for _, tc := range line.Message.ToolCalls {
//		calls = append(calls, convert(tc))
//	}
func checkReplaced(c *rule.Check, call *model.Call) {
	for _, move := range call.Moves {
		list, chunk := move.At.Table(), call.Chunk
		if !move.FillsSlot() || move.Role == model.Name || !list.IsVariable() || !gotype.Is[*types.Slice](list.Type) {
			continue
		}
		for _, reset := range c.Resets(model.At(list), call, chunk) {
			empties := reset.How == model.Blanked && reset.Reaches(move.Point) && !c.Guarded(reset.Point, call)
			if empties && !c.UsedBetween(list, chunk.Start.Seq, chunk.End) {
				c.Report(reset.Node, nil, "%s is emptied for each chunk that has calls, "+
					"so only the last chunk's calls are left; keep it for the whole stream", model.Quote(list))
			}
		}
	}
}

// checkEmptied reports a buffer that is emptied before each piece is added, and given nothing else in between:
//
//	slot.text.Reset()
//	slot.text.WriteString(tc.Function.Arguments)
func checkEmptied(c *rule.Check) {
	for _, join := range c.Joins {
		call := join.Call
		for _, reset := range slices.Backward(c.ResetsBetween(join.At, call.Chunk.Start, join.Seq)) {
			if reset.How == model.Replaced {
				break
			}
			empties := reset.Place == join.Place && reset.How == model.Blanked
			if empties && call.Is(model.Raw) && reset.Scope == join.Scope && !c.Guarded(reset.Point, call) {
				c.Report(reset.Node, nil, "%s is emptied before each piece is added, "+
					"so only the last one is left; empty it when a call begins", model.Quote(join.Place))
			}
		}
	}
}
