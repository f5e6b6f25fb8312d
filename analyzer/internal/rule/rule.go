// Package rule turns a query on the model into an analyzer. Every finding passes
// through it, so tiers, directives and generated files mean the same for all rules.
package rule

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"maps"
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
	// Run is nil for a rule that only runs report under.
	Run func(*Check)
}

// URL returns the address of a pass's page.
func URL(name string) string {
	return "https://github.com/toolcallvet/toolcallvet/blob/main/docs/rules/" + name + ".md"
}

// A Check is one rule at work on one trace.
type Check struct {
	*model.Trace
	Edit     *edit.Editor
	findings map[ast.Node]finding
}

type finding struct {
	node    ast.Node
	message string
	fix     *edit.Fix
	strict  bool
}

// find returns what the rule's patterns see in a package, in order.
func (r Rule) find(pass *analysis.Pass, m *model.Model) []finding {
	if r.Run == nil || len(m.Traces) == 0 {
		return nil
	}
	findings := map[ast.Node]finding{}
	editor := edit.NewEditor(pass)
	for _, trace := range m.Traces {
		r.Run(&Check{trace, editor, findings})
	}
	return slices.SortedFunc(maps.Values(findings), func(a, b finding) int {
		return cmp.Or(cmp.Compare(a.node.Pos(), b.node.Pos()), cmp.Compare(a.message, b.message))
	})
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
