package rule

import (
	"cmp"
	"fmt"
	"go/ast"
	"maps"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/edit"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
)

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
	findings := map[ast.Node]finding{}
	editor := edit.NewEditor(pass, m.Syntax)
	for _, trace := range m.Traces {
		if r.Run != nil {
			r.Run(&Check{trace, editor, findings})
		}
	}
	if r.Scan != nil {
		r.Scan(&Check{Edit: editor, findings: findings}, m)
	}
	return slices.SortedFunc(maps.Values(findings), func(a, b finding) int {
		return cmp.Or(cmp.Compare(a.node.Pos(), b.node.Pos()), cmp.Compare(a.message, b.message))
	})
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

// ReportedIn reports whether a write inside scope, or the literal that it fills, has a finding already.
func (c *Check) ReportedIn(scope *model.Scope) bool {
	return slices.ContainsFunc(c.StoresIn(scope), func(store *model.Store) bool {
		return c.Reported(store.Node) || c.Reported(store.Place.Root().Node)
	})
}
