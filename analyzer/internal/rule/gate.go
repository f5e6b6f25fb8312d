package rule

import (
	"go/token"
	"reflect"

	"golang.org/x/tools/go/analysis"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/edit"
	"github.com/toolcallvet/toolcallvet/internal/runs"
)

// A Result is what a rule's pass leaves for the check of directives, and for the project's own drivers.
type Result struct {
	// Silenced lists the directives that silenced a finding, strict ones included.
	Silenced []token.Pos
	// Complete says that no other driver would find more.
	Complete bool

	evidence map[token.Pos]*runs.Evidence
}

// Evidence implements [runs.Shown].
func (r *Result) Evidence(d analysis.Diagnostic) *runs.Evidence { return r.evidence[d.Pos] }

// Analyzer returns the pass that reports the rule's share of what finder found.
func (r Rule) Analyzer(finder *analysis.Analyzer, strict bool) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:             r.Name,
		Doc:              r.Page,
		URL:              URL(r.Name),
		Requires:         []*analysis.Analyzer{finder},
		ResultType:       reflect.TypeFor[*Result](),
		RunDespiteErrors: true,
		Run: func(pass *analysis.Pass) (any, error) {
			return r.report(pass, pass.ResultOf[finder].(*findings), strict), nil
		},
	}
}

func (r Rule) report(pass *analysis.Pass, all *findings, strict bool) *Result {
	result := &Result{Complete: all.complete, evidence: map[token.Pos]*runs.Evidence{}}
	for _, found := range all.list {
		file := edit.File(pass, found.node.Pos())
		if found.rule != r.Name || file == nil || Generated(file) {
			continue
		}
		if directive := covering(pass.Fset, file, r.Name, found.node.Pos()); directive != nil {
			result.Silenced = append(result.Silenced, directive.Pos())
		} else if strict || !found.strict {
			result.evidence[found.node.Pos()] = found.evidence
			pass.Report(analysis.Diagnostic{
				Pos:            found.node.Pos(),
				End:            headEnd(found.node),
				Category:       r.Name,
				Message:        r.Name + ": " + found.message,
				URL:            URL(r.Name),
				SuggestedFixes: all.workshop.fixes(found),
			})
		}
	}
	return result
}
