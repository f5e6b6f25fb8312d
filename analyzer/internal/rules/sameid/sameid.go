// Package sameid is the rule for two calls that get one id.
// It has no pattern: only a run shows the mistake.
package sameid

import (
	_ "embed"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

//go:embed page.md
var page string

// Rule returns the rule.
func Rule() rule.Rule { return rule.Rule{Name: dialect.SameID, Page: page} }
