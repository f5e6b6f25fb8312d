// Package analyzer provides the toolcallvet passes to any go/analysis driver.
package analyzer

import (
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/directive"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rules/emptyargs"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rules/firstonly"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rules/flushorder"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rules/fragment"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rules/lostcall"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rules/lostid"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rules/lostsignature"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rules/protocol"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rules/replay"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rules/sameid"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rules/sparseflush"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rules/unsafeindex"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rules/wrongindex"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/witness"
)

// Config selects what the passes report. The zero value is the default rule set.
type Config struct {
	// Strict adds findings that need a rare stream or rest on weaker evidence.
	Strict bool
	// Disable names the passes to leave out.
	Disable []string
}

// New returns one pass per enabled rule, then the pass that checks directives.
func New(config Config) []*analysis.Analyzer {
	rules := []rule.Rule{
		wrongindex.Rule(),
		lostid.Rule(),
		replay.Rule(),
		sparseflush.Rule(),
		flushorder.Rule(),
		firstonly.Rule(),
		unsafeindex.Rule(),
		fragment.Rule(),
		lostcall.Rule(),
		emptyargs.Rule(),
		sameid.Rule(),
		lostsignature.Rule(),
		protocol.Rule(),
	}
	shared := rule.NewFinder(rules, model.NewAnalyzer(), witness.NewAnalyzer(config.Strict))
	var names []string
	var passes []*analysis.Analyzer
	for _, r := range rules {
		names = append(names, r.Name)
		if !slices.Contains(config.Disable, r.Name) {
			passes = append(passes, r.Analyzer(shared, config.Strict))
		}
	}
	if !slices.Contains(config.Disable, directive.Name) {
		passes = append(passes, directive.Analyzer(names, slices.Clone(passes)))
	}
	return passes
}
