// Package replay reports argument text that is counted twice.
package replay

import (
	_ "embed"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

//go:embed page.md
var page string

// Rule returns the rule.
func Rule() rule.Rule { return rule.Rule{Name: "replay", Page: page, Run: run} }

func run(c *rule.Check) {
	checkSeeds(c)
	checkTwice(c)
	checkStale(c)
	checkRebuilt(c)
	checkFinal(c)
	checkNames(c)
	checkFeeds(c)
	checkPlaceholder(c)
	checkForwarded(c)
	checkReflush(c)
}

const doubled = "so the arguments are no longer JSON"
