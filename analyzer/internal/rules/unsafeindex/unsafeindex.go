// Package unsafeindex reports uses of a wire index that can panic.
package unsafeindex

import (
	_ "embed"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

//go:embed page.md
var page string

// Rule returns the rule.
func Rule() rule.Rule { return rule.Rule{Name: "unsafeindex", Page: page, Run: run} }

func run(c *rule.Check) {
	checkNil(c)
	checkBounds(c)
}
