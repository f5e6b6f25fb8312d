package wrongindex

import (
	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

// checkPassed reports a piece that leaves with its position, for code that gets no other way to place it:
//
//	for i, tc := range delta.ToolCalls {
//		table.Add(i, tc.ID, tc.Function.Name, tc.Function.Arguments)
//	}
func checkPassed(c *rule.Check) {
	for _, call := range c.ToolCalls {
		if !relaysByPosition(c, call) || len(c.Feeds) > 0 || c.Escapes(call.Value) {
			continue
		}
		key := c.KeyOf(call.Loop().Position, call)
		for _, part := range call.Parts {
			if part.Role != model.Args || key.Basis != model.ByPosition {
				continue
			}
			if node := c.LeavesWith(part.Value, key.Value); node != nil && !c.Reported(node) {
				c.Report(node, rekey(c, node, key, call), "%s is passed on with %s, %s, %s%s",
					model.Quote(part.Value), model.Quote(key.Value), key.Basis, merged, adviseIndex(call))
			}
		}
	}
}
