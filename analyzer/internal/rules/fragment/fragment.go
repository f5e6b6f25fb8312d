// Package fragment reports a fragment that is taken for a whole call.
package fragment

import (
	_ "embed"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

//go:embed page.md
var page string

// Rule returns the rule.
func Rule() rule.Rule { return rule.Rule{Name: "fragment", Page: page, Run: run} }

func run(c *rule.Check) {
	checkEmptied(c)
	joins := c.MayJoin()
	for _, call := range c.ToolCalls {
		if call.Is(model.Raw) || call.Is(model.Streamed) && call.Format != model.Chat {
			checkReplaced(c, call)
		}
		if !call.Is(model.Raw) {
			continue
		}
		checkNamedOnly(c, call)
		if !joins && !checkParsed(c, call) {
			checkKept(c, call)
			checkEmitted(c, call)
		}
	}
}
