// Package emptyargs is the rule for calls without arguments that are dropped or sent on malformed.
// All but one of its mistakes are shown by runs.
package emptyargs

import (
	_ "embed"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

//go:embed page.md
var page string

// Rule returns the rule.
func Rule() rule.Rule { return rule.Rule{Name: dialect.EmptyArgs, Page: page, Scan: checkOmitted} }
