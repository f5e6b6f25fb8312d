// Package rule turns a query on the model into an analyzer. Every finding passes
// through it, so tiers, directives and generated files mean the same for all rules.
package rule

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"maps"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/edit"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
)

// A Rule is one kind of mistake.
type Rule struct {
	Name string
	Page string // Markdown: a one-line summary, a blank line, the rest
	Run  func(*Check)
}

// URL returns the address of a pass's page.
func URL(name string) string {
	return "https://github.com/toolcallvet/toolcallvet/blob/main/docs/rules/" + name + ".md"
}

// A Check is one rule at work on one trace.
type Check struct {
	*model.Trace
	*edit.Editor
	findings map[ast.Node]finding
}

type finding struct {
	node    ast.Node
	message string
	fix     *edit.Fix
	strict  bool
}

// Silenced lists the directives that silenced a finding, strict ones included.
type Silenced []token.Pos

// Analyzer returns the rule as a pass on the result of modelPass.
func (r Rule) Analyzer(modelPass *analysis.Analyzer, strict bool) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:             r.Name,
		Doc:              r.Page,
		URL:              URL(r.Name),
		Requires:         []*analysis.Analyzer{modelPass},
		ResultType:       reflect.TypeFor[Silenced](),
		RunDespiteErrors: true,
		Run: func(pass *analysis.Pass) (any, error) {
			return r.run(pass, pass.ResultOf[modelPass].(*model.Model), strict), nil
		},
	}
}

func (r Rule) run(pass *analysis.Pass, m *model.Model, strict bool) (silenced Silenced) {
	if len(m.Traces) == 0 {
		return nil
	}
	m.Lock()
	defer m.Unlock()
	findings := map[ast.Node]finding{}
	editor := edit.NewEditor(m)
	for _, trace := range m.Traces {
		r.Run(&Check{trace, editor, findings})
	}
	for _, found := range slices.SortedFunc(maps.Values(findings), func(a, b finding) int {
		return cmp.Or(cmp.Compare(a.node.Pos(), b.node.Pos()), cmp.Compare(a.message, b.message))
	}) {
		file := edit.File(pass, found.node.Pos())
		if file == nil || Generated(file) {
			continue
		}
		if directive := covering(pass.Fset, file, r.Name, found.node.Pos()); directive != nil {
			silenced = append(silenced, directive.Pos())
		} else if strict || !found.strict {
			pass.Report(analysis.Diagnostic{
				Pos:            found.node.Pos(),
				End:            headEnd(found.node),
				Category:       r.Name,
				Message:        r.Name + ": " + found.message,
				URL:            URL(r.Name),
				SuggestedFixes: found.fix.Finish(),
			})
		}
	}
	return silenced
}

// Generated reports whether a program wrote file. cgo's copy of a file stands for the original.
func Generated(file *ast.File) bool {
	return ast.IsGenerated(file) && !strings.Contains(file.Comments[0].Text(), "cmd/cgo")
}

// headEnd keeps the underline off the bodies of loops and literals.
func headEnd(node ast.Node) token.Pos {
	if literal, ok := node.(*ast.CompositeLit); ok {
		return literal.Lbrace + 1
	}
	if body := edit.Body(node); body != nil {
		return body.Lbrace
	}
	return node.End()
}

// Reported reports whether node has a finding already, from any trace.
func (c *Check) Reported(node ast.Node) bool {
	found, ok := c.findings[node]
	return ok && !found.strict
}

// Report adds a finding, unless node has one. fix may be nil.
func (c *Check) Report(node ast.Node, fix *edit.Fix, format string, args ...any) {
	if !c.Reported(node) {
		c.findings[node] = finding{node, fmt.Sprintf(format, args...), fix, false}
	}
}

// ReportStrict adds a finding that needs a rare stream or rests on weaker evidence.
func (c *Check) ReportStrict(node ast.Node, format string, args ...any) {
	if _, ok := c.findings[node]; !ok {
		c.findings[node] = finding{node, fmt.Sprintf(format, args...), nil, true}
	}
}
