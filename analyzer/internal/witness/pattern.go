package witness

import (
	"go/ast"
	"go/token"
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
			if holds(node, instr.Pos()) {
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
	if rule == f.Rule && !f.Strict && holds(f.function(), statement.Pos()) {
		return true
	}
	return (rule == f.Rule || slices.Contains(f.Witness.Shows, rule)) && f.run.passedThrough(statement)
}

// kindred lists, for a symptom's rule, the other rules whose mistakes can cause it.
var kindred = map[string][]string{
	dialect.LostCall: {
		dialect.WrongIndex,
		dialect.Fragment,
		dialect.FirstOnly,
		dialect.SparseFlush,
		dialect.LostID,
		dialect.Replay,
		dialect.UnsafeIndex,
	},
	dialect.WrongIndex:  {dialect.Fragment, dialect.FirstOnly, dialect.SparseFlush, dialect.Replay},
	dialect.Fragment:    {dialect.WrongIndex},
	dialect.FirstOnly:   {dialect.WrongIndex},
	dialect.SparseFlush: {dialect.UnsafeIndex, dialect.WrongIndex},
	dialect.SameID:      {dialect.LostID},
	dialect.LostID:      {dialect.WrongIndex, dialect.Fragment},
	dialect.Replay:      {dialect.Fragment, dialect.WrongIndex},
	dialect.Protocol:    {dialect.WrongIndex},
}

// refutable lists the rules whose default witnesses cover every mistake that their patterns
// see within one stream. A mistake that needs a second stream or a rare one is not among them.
var refutable = []string{
	dialect.WrongIndex,
	dialect.LostID,
	dialect.Replay,
	dialect.SparseFlush,
	dialect.FlushOrder,
	dialect.FirstOnly,
	dialect.Fragment,
}

// Refutes reports whether a pattern's finding is shown to be wrong: every witness that
// passed through its statement came out right, with nothing guessed on the way.
func (r *Result) Refutes(rule string, statement ast.Stmt) (refuted bool) {
	if !slices.Contains(refutable, rule) {
		return false
	}
	for _, x := range r.examined {
		if !x.calibrated || !slices.ContainsFunc(x.trials, func(t *trial) bool { return t.passedThrough(statement) }) {
			continue
		}
		if x.hasFault() {
			return false
		}
		refuted = refuted || x.vouchesFor(rule) && x.isSure()
	}
	return refuted
}

// isSure reports whether the entry was right on all default witnesses, whatever its settings.
func (x *examined) isSure() bool {
	return !x.cutShort && len(x.flips)+len(x.skips) == 0 && !slices.ContainsFunc(x.trials, func(t *trial) bool {
		return !t.witness.Strict && (!t.isRight() || t.guessedLate || len(t.swallowed)+len(t.doubts) > 0)
	})
}

// vouchesFor reports whether the entry's lanes would show a mistake of a rule.
func (x *examined) vouchesFor(rule string) bool {
	all := func(is func(*lane) bool) bool {
		return len(x.lanes) > 0 && !slices.ContainsFunc(x.lanes, func(l *lane) bool { return !is(l) })
	}
	// A chunk's list may come to a function that takes it for a whole reply, too.
	if !x.entry.isStream() || x.entry.isHandler() && x.entry.hasCallers {
		return false
	}
	if x.entry.producer != nil {
		return false // another producer may give other events
	}
	switch rule {
	case dialect.Replay:
		// State that a second stream finds is right only if there was one, or if none outlives the call.
		isFresh := !x.entry.isHandler() && !x.entry.hasState
		return isFresh && (x.trialWith(hasNextTurn) != nil || !x.base.opensInLoop) &&
			all(func(l *lane) bool { return l.mode == whole })
	case dialect.LostID:
		return all(func(l *lane) bool { return l.keepsIDs }) && !x.entry.format.WholeCalls
	case dialect.FlushOrder:
		return all(func(l *lane) bool { return l.mode == whole && (len(l.numbers) == 0 || x.base.comesOnce(l.sink)) })
	case dialect.WrongIndex:
		return all(func(l *lane) bool { return l.mode == whole && len(l.numbers) == 0 && l.wire == nil })
	case dialect.Fragment:
		return all(func(l *lane) bool { return l.mode == whole || len(l.numbers) > 0 })
	}
	return all(func(l *lane) bool { return l.mode == whole })
}

// function returns the declaration that holds the finding, if the run entered it.
func (f *Finding) function() ast.Node {
	for block := range f.run.blocks {
		if fn := root(block.Parent()); fn.Prog == f.run.entry.fn.Prog && holds(fn.Syntax(), f.Pos) {
			return fn.Syntax()
		}
	}
	return nil
}

func holds(node ast.Node, pos token.Pos) bool {
	return node != nil && node.Pos() <= pos && pos < node.End()
}
