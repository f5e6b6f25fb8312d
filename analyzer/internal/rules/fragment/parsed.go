package fragment

import (
	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

// checkParsed matches json.Unmarshal([]byte(tc.Function.Arguments), &input), and the same with gjson.
func checkParsed(c *rule.Check, call *model.Call) (reported bool) {
	for _, part := range call.Parts {
		if node := c.Parsed(part); node != nil {
			c.Report(node, nil, "%s is one piece of the arguments and is parsed alone, "+
				"so calls that come in several pieces lose them; join the pieces first", model.Quote(part.Value))
			return true
		}
	}
	return false
}
