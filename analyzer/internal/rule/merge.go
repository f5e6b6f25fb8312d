package rule

import (
	"cmp"
	"go/ast"
	"go/token"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/astutil"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/edit"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/witness"
	"github.com/toolcallvet/toolcallvet/internal/runs"
)

// findings holds what both engines found in a package, under every rule.
type findings struct {
	list     []*mistake
	complete bool
	workshop *workshop
}

// A mistake is a finding of a pattern, of a run, or of both.
type mistake struct {
	rule     string
	node     ast.Node
	message  string
	fixes    []analysis.SuggestedFix
	strict   bool
	evidence *runs.Evidence
	// shown is the finding of a run to which the evidence belongs.
	shown     *witness.Finding
	byPattern bool
}

// NewFinder returns the pass that asks every rule's patterns, and joins their findings
// with those of the runs. It takes all rules, so that turning one off moves no finding to another.
func NewFinder(rules []Rule, modelPass, runsPass *analysis.Analyzer) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:             "toolcallfindings",
		Doc:              "join what patterns and runs find",
		Requires:         []*analysis.Analyzer{modelPass, runsPass},
		ResultType:       reflect.TypeFor[*findings](),
		RunDespiteErrors: true,
		Run: func(pass *analysis.Pass) (any, error) {
			var patterns []*mistake
			for _, r := range rules {
				for _, found := range r.find(pass, pass.ResultOf[modelPass].(*model.Model)) {
					message, fixes := found.settle()
					patterns = append(patterns, &mistake{
						rule: r.Name, node: found.node, message: message, fixes: fixes, strict: found.strict,
						byPattern: true,
					})
				}
			}
			shown := pass.ResultOf[runsPass].(*witness.Result)
			all := merge(pass, patterns, shown)
			return &findings{all, shown.Complete, newWorkshop(pass.ResultOf[modelPass].(*model.Model), shown, all)}, nil
		},
	}
}

// merge gives one finding for one mistake: the pattern's place and fix, with the run's witness.
func merge(pass *analysis.Pass, patterns []*mistake, shown *witness.Result) []*mistake {
	patterns = slices.DeleteFunc(patterns, func(pattern *mistake) bool {
		statement, ok := statementAt(pass, pattern.node.Pos()).(ast.Stmt)
		return ok && !pattern.strict && shown.Refutes(pattern.rule, statement)
	})
	all := slices.Clone(patterns)
	for _, found := range shown.Findings {
		explained := false
		for _, pattern := range patterns {
			statement := statementAt(pass, pattern.node.Pos())
			// A weak pattern is confirmed only by a run that blames the same statement, under the same rule.
			confirms := pattern.rule == found.Rule && statement == statementAt(pass, found.Pos)
			if pattern.strict && !found.Strict && !confirms || !found.Explains(pattern.rule, statement) {
				continue
			}
			pattern.evidence, pattern.shown = cmp.Or(pattern.evidence, found.Evidence), cmp.Or(pattern.shown, found)
			pattern.strict, explained = pattern.strict && found.Strict, true
		}
		if node := nodeAt(pass, found.Pos); !explained && node != nil && !isReported(all, found.Rule, node) {
			all = append(all, &mistake{
				rule: found.Rule, node: node, message: found.Message, strict: found.Strict,
				evidence: found.Evidence, shown: found,
			})
		}
	}
	slices.SortStableFunc(all, func(a, b *mistake) int { return cmp.Compare(a.node.Pos(), b.node.Pos()) })
	return all
}

func isReported(all []*mistake, rule string, node ast.Node) bool {
	return slices.ContainsFunc(all, func(m *mistake) bool {
		return m.rule == rule && m.node.Pos() == node.Pos() && !m.strict
	})
}

func enclosing(pass *analysis.Pass, pos token.Pos) []ast.Node {
	file := edit.File(pass, pos)
	if file == nil {
		return nil
	}
	path, _ := astutil.PathEnclosingInterval(file, pos, pos+1)
	return path
}

// statementAt returns the innermost statement at pos or, outside functions, the whole file.
func statementAt(pass *analysis.Pass, pos token.Pos) ast.Node {
	for _, node := range enclosing(pass, pos) {
		switch node.(type) {
		case ast.Stmt, *ast.File:
			return node
		}
	}
	return &ast.EmptyStmt{}
}

// nodeAt returns what to underline for an instruction: the largest expression or simple statement on its line.
func nodeAt(pass *analysis.Pass, pos token.Pos) (best ast.Node) {
	line := func(pos token.Pos) int { return pass.Fset.PositionFor(pos, false).Line }
	for _, node := range enclosing(pass, pos) {
		if best != nil && (line(node.Pos()) != line(pos) || line(node.End()) != line(pos)) {
			break
		}
		switch node := node.(type) {
		case *ast.FuncDecl:
			return cmp.Or[ast.Node](best, node.Name)
		case *ast.BlockStmt, *ast.CaseClause, *ast.CommClause:
			return cmp.Or(best, node)
		}
		best = node
	}
	return best
}
