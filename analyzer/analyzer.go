// Package analyzer provides the toolcallvet passes to any go/analysis driver.
package analyzer

import "golang.org/x/tools/go/analysis"

// Config selects what the passes report. The zero value is the default rule set.
type Config struct {
	// Strict adds findings that need a rare stream or rest on weaker evidence.
	Strict bool
	// Disable names the passes to leave out.
	Disable []string
}

// New returns one pass per enabled rule, then the pass that checks directives.
func New(Config) []*analysis.Analyzer {
	return nil
}
