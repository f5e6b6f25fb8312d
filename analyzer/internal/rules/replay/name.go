package replay

import (
	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

// checkNames matches call.Name += tc.Function.Name.
func checkNames(c *rule.Check) {
	for _, move := range c.Moves {
		if move.Keeps(model.Name) && move.Call.Is(model.Raw) && c.Concatenates(move) {
			c.ReportStrict(move.Node,
				"%s is appended to the name, so a server that repeats it doubles it; keep the first",
				model.Quote(move.Source))
		}
	}
}
