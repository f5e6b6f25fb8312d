package unsafeindex

import (
	"go/types"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

// checkBounds matches calls[tc.Index], where calls is a slice and the index is compared with no constant.
func checkBounds(c *rule.Check) {
	for _, join := range c.Joins {
		call := join.Call
		// Only gateways to chat completions have been seen to send an index that is out of range.
		fromChat := call.Format == model.Chat && call.Is(model.Raw)
		if join.Key.Basis != model.ByIndex || !fromChat || !gotype.Is[*types.Slice](join.At.Table().Type) {
			continue
		}
		bounds := func(test model.Comparison) bool {
			return !test.Equates() && test.Other.Const != nil && c.Is(call, model.Index)(test.Subject)
		}
		if !c.Compares(call.Chunk, bounds) {
			c.ReportStrict(join.Node, "%s subscripts %s with no bounds, "+
				"so a negative index panics and a huge one exhausts memory; use a map",
				model.Quote(join.Key.Value), model.Quote(join.At.Table()))
		}
	}
}
