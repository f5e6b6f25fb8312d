// Package mend proposes fixes that are too risky to attach on syntax alone.
// A driver that can run the edited code attaches the first that it proves.
//
// Runs do not see the code that no witness reaches, so a proposal must still be narrow, and must account
// for the uses of what it changes. Names only choose what to propose: a wrong guess fails its proof.
package mend

import (
	"cmp"
	"go/ast"
	"iter"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/edit"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/witness"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// A Finding is a mistake in code that can be run.
type Finding struct {
	witness.Scene
	Rule string
	Node ast.Node
	// ByPattern says that a pattern found it, whose own fixer has had its say.
	ByPattern bool
}

// A kind of fix serves the findings of some rules.
type kind struct {
	propose func(*mender) []*edit.Fix
	rules   []string
}

// kinds has the narrower edits first.
var kinds = []kind{
	{(*mender).testChoices, []string{dialect.LostCall}},
	{(*mender).raiseLineLimit, []string{dialect.LostCall}},
	{(*mender).flushOnStop, []string{dialect.LostCall}},
	{(*mender).flushAtEnd, []string{dialect.LostCall}},
	{(*mender).flushOnce, []string{dialect.Replay}},
	{(*mender).forgetSent, []string{dialect.Replay}},
	{(*mender).readBeside, []string{dialect.LostCall, dialect.LostID}},
	{(*mender).keepOpening, []string{dialect.LostCall, dialect.Fragment}},
	{(*mender).keepSpaces, []string{dialect.LostCall}},
	{(*mender).writeBack, []string{dialect.LostCall}},
	{(*mender).appendPieces, []string{dialect.Fragment}},
	{(*mender).joinPieces, []string{dialect.Fragment}},
	{(*mender).joinSkipped, []string{dialect.LostCall, dialect.WrongIndex}},
	{(*mender).holdPieces, []string{dialect.Fragment}},
	{(*mender).gatherCalls, []string{dialect.Fragment, dialect.LostCall, dialect.WrongIndex}},
	{(*mender).rangeKeys, []string{dialect.SparseFlush, dialect.LostCall}},
	{(*mender).readAll, []string{dialect.FirstOnly}},
	{(*mender).testIndex, []string{dialect.UnsafeIndex}},
	{(*mender).avoidPadding, []string{dialect.SparseFlush}},
	{(*mender).dropPadding, []string{dialect.SparseFlush}},
	{(*mender).sortFlush, []string{dialect.FlushOrder}},
	{(*mender).keepOrder, []string{dialect.FlushOrder}},
	{(*mender).keepTextless, []string{dialect.EmptyArgs}},
	{(*mender).defaultArguments, []string{dialect.EmptyArgs}},
	{(*mender).keepID, []string{dialect.LostID}},
	{(*mender).preferSourceID, []string{dialect.LostID}},
	{(*mender).takeCallID, []string{dialect.LostID}},
	{(*mender).addCallID, []string{dialect.LostID}},
	{(*mender).quoteCallID, []string{dialect.LostID}},
	{(*mender).distinctIDs, []string{dialect.SameID, dialect.LostID}},
	{(*mender).rekey, []string{dialect.WrongIndex}},
	{(*mender).rekeyWithoutIndex, []string{dialect.WrongIndex}},
	{(*mender).restoreID, []string{dialect.WrongIndex, dialect.LostCall}},
	{(*mender).sendInput, []string{dialect.Protocol}},
	{(*mender).sayCalls, []string{dialect.Protocol}},
	{(*mender).renumber, []string{dialect.WrongIndex, dialect.Protocol}},
	{(*mender).numberArguments, []string{dialect.Protocol}},
	{(*mender).advance, []string{dialect.WrongIndex}},
	{(*mender).shareCounter, []string{dialect.Protocol}},
}

// maxCandidates bounds the proposals for one finding, each of which costs a type check and a set of runs.
const maxCandidates = 6

// A mender looks for the fixes of one finding.
type mender struct {
	*edit.Editor
	Finding
	pass *analysis.Pass
	// functions are those of the finding's file that ran.
	functions []*ast.FuncDecl
}

// Candidates yields the fixes that may mend a finding, likeliest first.
func Candidates(pass *analysis.Pass, editor *edit.Editor, found Finding) iter.Seq[witness.Fix] {
	m := &mender{Editor: editor, Finding: found, pass: pass}
	for _, decl := range edit.File(pass, found.Node.Pos()).Decls {
		if function, ok := decl.(*ast.FuncDecl); ok && function.Body != nil && found.Ran(function) {
			m.functions = append(m.functions, function)
		}
	}
	return func(yield func(witness.Fix) bool) {
		left := maxCandidates
		for _, k := range kinds {
			if !slices.Contains(k.rules, found.Rule) {
				continue
			}
			for _, fix := range m.propose(k) {
				for _, finished := range fix.Finish() {
					candidate := witness.Fix{SuggestedFix: finished, Rule: found.Rule, Regroups: fix.Regroups}
					if left--; !yield(candidate) || left == 0 {
						return
					}
				}
			}
		}
	}
}

// propose gives nothing if a kind fails on code that it did not expect. The finding is worth more than its fix.
func (m *mender) propose(k kind) (fixes []*edit.Fix) {
	defer func() { _ = recover() }()
	return k.propose(m)
}

func (m *mender) newFix(title string) *edit.Fix { return m.NewFix(m.Node, title) }

// shownBy reports whether one of some witnesses showed the finding.
func (m *mender) shownBy(names ...string) bool {
	return m.Witness != nil && slices.Contains(names, m.Witness.Name)
}

// nodes returns the nodes of type T in the functions that ran, those nearest to the finding first.
func nodes[T ast.Node](m *mender) (found []T) {
	for _, function := range m.functions {
		found = append(found, inside[T](function.Body)...)
	}
	slices.SortStableFunc(found, func(a, b T) int { return cmp.Compare(m.distance(a), m.distance(b)) })
	return found
}

func (m *mender) distance(node ast.Node) int {
	return int(max(node.Pos()-m.Node.End(), m.Node.Pos()-node.End(), 0))
}

// inside returns the nodes of type T in root, in the order of the source.
func inside[T ast.Node](root ast.Node) (found []T) {
	for node := range ast.Preorder(root) {
		if match, ok := node.(T); ok {
			found = append(found, match)
		}
	}
	return found
}

// outward yields the nodes around node, innermost first.
func (m *mender) outward(node ast.Node) iter.Seq[ast.Node] {
	return func(yield func(ast.Node) bool) {
		for outer := m.Parent(node); outer != nil && yield(outer); outer = m.Parent(outer) {
		}
	}
}

// seen reports whether a run executed the statement that holds node, so that a proof covers it.
func (m *mender) seen(node ast.Node) bool {
	for ; node != nil; node = m.Parent(node) {
		if _, ok := node.(ast.Stmt); ok {
			return m.Ran(node)
		}
	}
	return false
}

// isSeen is [mender.seen] for a use, which may be out of sight.
func (m *mender) isSeen(use edit.Use) bool { return use.Expr != nil && m.seen(use.Expr) }
