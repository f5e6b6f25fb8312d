// Package lostsignature is the rule for thought signatures that come out nowhere.
// It has no pattern: only a run shows the mistake.
package lostsignature

import (
	_ "embed"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

//go:embed page.md
var page string

// Rule returns the rule.
func Rule() rule.Rule { return rule.Rule{Name: dialect.LostSignature, Page: page} }
