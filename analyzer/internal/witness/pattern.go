package witness

import (
	"go/ast"
	"slices"

	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// passedThrough reports whether a run executed part of node.
func (r *run) passedThrough(node ast.Node) bool {
	for block := range r.blocks {
		if block.Parent().Prog != r.entry.fn.Prog {
			continue
		}
		for _, instr := range block.Instrs {
			if node.Pos() <= instr.Pos() && instr.Pos() < node.End() {
				return true
			}
		}
	}
	return false
}

// Explains reports whether a pattern's finding, of a rule at a statement, can be the mistake that f shows.
func (f *Finding) Explains(rule string, statement ast.Node) bool {
	if rule != f.Rule && !slices.Contains(kindred[f.Rule], rule) {
		return false
	}
	return (rule == f.Rule || slices.Contains(f.Witness.Shows, rule)) && f.run.passedThrough(statement)
}

// kindred lists, for a symptom's rule, the other rules whose mistakes can cause it.
var kindred = map[string][]string{
	dialect.LostCall:    {dialect.WrongIndex, dialect.Fragment, dialect.FirstOnly, dialect.SparseFlush, dialect.LostID, dialect.Replay, dialect.UnsafeIndex},
	dialect.WrongIndex:  {dialect.Fragment, dialect.FirstOnly, dialect.SparseFlush, dialect.Replay},
	dialect.Fragment:    {dialect.WrongIndex},
	dialect.FirstOnly:   {dialect.WrongIndex},
	dialect.SparseFlush: {dialect.UnsafeIndex, dialect.WrongIndex},
	dialect.SameID:      {dialect.LostID, dialect.WrongIndex},
	dialect.LostID:      {dialect.WrongIndex, dialect.Fragment},
	dialect.Replay:      {dialect.Fragment, dialect.WrongIndex},
	dialect.Protocol:    {dialect.WrongIndex},
}
