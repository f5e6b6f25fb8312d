// Package lostcall is the rule for calls that go missing, in whole or in part.
// It has no pattern: only a run shows the mistake.
package lostcall

import (
	_ "embed"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

//go:embed page.md
var page string

// Rule returns the rule.
func Rule() rule.Rule { return rule.Rule{Name: dialect.LostCall, Page: page} }
