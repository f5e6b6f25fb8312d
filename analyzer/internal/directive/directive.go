// Package directive checks the comments that silence findings.
package directive

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

// Name is the name of the pass.
const Name = "directive"

//go:embed page.md
var page string

// Analyzer returns the pass. known names every rule; enabled holds the passes of those that run.
func Analyzer(known []string, enabled []*analysis.Analyzer) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:             Name,
		Doc:              page,
		URL:              rule.URL(Name),
		Requires:         enabled,
		RunDespiteErrors: true,
		Run: func(pass *analysis.Pass) (any, error) {
			for _, file := range pass.Files {
				for _, directive := range rule.Directives(file) {
					if problem := judge(pass, directive, known); problem != "" && model.Checked(pass.Fset, file) &&
						!rule.Generated(file) {
						pass.Report(analysis.Diagnostic{
							Pos: directive.Pos(), End: directive.End(), Category: Name, URL: rule.URL(Name),
							Message: Name + ": " + problem,
						})
					}
				}
			}
			return nil, nil
		},
	}
}

func judge(pass *analysis.Pass, directive rule.Directive, known []string) (problem string) {
	for _, name := range directive.Rules {
		if !slices.Contains(known, name) {
			return fmt.Sprintf("unknown rule %q; the rules are %s", name, strings.Join(known, ", "))
		}
	}
	if directive.Reason == "" {
		return "no reason is given; write //toolcallvet:ignore RULE reason"
	}
	ran := 0
	for analyzer, result := range pass.ResultOf {
		if slices.Contains(directive.Rules, analyzer.Name) && result.(*rule.Result).Complete &&
			!slices.Contains(result.(*rule.Result).Silenced, directive.Pos()) {
			ran++
		}
	}
	// Missing types hide findings, so they cannot show that a directive is stale.
	if ran == len(directive.Rules) && len(pass.TypeErrors) == 0 {
		return fmt.Sprintf("there is no %s finding here to silence", strings.Join(directive.Rules, " or "))
	}
	return ""
}
