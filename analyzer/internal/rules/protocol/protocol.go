// Package protocol is the rule for converters whose output breaks its format.
// It has no pattern: only a run shows the mistake.
package protocol

import (
	_ "embed"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

//go:embed page.md
var page string

// Rule returns the rule.
func Rule() rule.Rule { return rule.Rule{Name: dialect.Protocol, Page: page} }
