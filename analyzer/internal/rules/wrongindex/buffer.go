package wrongindex

import (
	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

// checkBuffers reports one buffer for all the calls of a stream:
//
//	for _, tc := range delta.ToolCalls {
//		name += tc.Function.Name
//		arguments += tc.Function.Arguments
//	}
func checkBuffers(c *rule.Check) {
	for _, join := range c.Joins {
		call := join.Call
		// Arguments alone are the text of a structured reply.
		isCall := call.Format == model.Chat && call.Keeps(model.Name, model.ID, model.Copy)
		switch {
		case join.At.Slot != nil || !isCall || c.Reads(call, model.Index):
		case restarted(c, join), call.Chunk == c.Scope, !call.HasContinuations(), c.TakesOne(join):
			checkLatest(c, join)
		default:
			c.Report(join.Node, nil, "%s takes the arguments of every call in the stream, "+
				"so parallel calls run together; keep one buffer per index", model.Quote(join.Place))
		}
	}
}

// checkLatest reports a piece that goes to the call which was started last, if its stream can interleave calls.
func checkLatest(c *rule.Check, join *model.Move) {
	call := join.Call
	interleaves := call.HasContinuations() || call.Format == model.Items && call.Index != nil
	if interleaves && !c.Reads(call, model.Index) {
		c.ReportStrict(join.Node, "%s goes to the latest call and its index is never read, "+
			"so interleaved calls mix; keep one buffer per index", model.Quote(join.Source))
	}
}
