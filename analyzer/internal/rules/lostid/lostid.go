// Package lostid reports calls that lose the id which their result must quote.
package lostid

import (
	_ "embed"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

//go:embed page.md
var page string

// Rule returns the rule.
func Rule() rule.Rule { return rule.Rule{Name: "lostid", Page: page, Run: run} }

func run(c *rule.Check) {
	checkRebuilt(c)
	checkGenerated(c)
	checkCapture(c)
	checkOverwrite(c)
}

const rejected = "so the tool's result cannot be matched to its call"
