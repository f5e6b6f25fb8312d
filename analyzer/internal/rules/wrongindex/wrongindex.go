// Package wrongindex reports fragments that go to the wrong call.
package wrongindex

import (
	_ "embed"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

//go:embed page.md
var page string

// Rule returns the rule.
func Rule() rule.Rule { return rule.Rule{Name: "wrongindex", Page: page, Run: run, Scan: checkOmitted} }

func run(c *rule.Check) {
	checkSlots(c)
	checkBuffers(c)
	checkOutgoing(c)
	checkBegun(c)
	checkPassed(c)
}

const merged = "so parallel calls share a slot and merge"
