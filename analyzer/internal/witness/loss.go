package witness

import (
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/toolcallvet/toolcallvet/internal/dialect"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
)

func (e *engine) blameLoss(x *examined, r *run, f *fault) cause {
	lost := f.marks
	if f.symptom == missing && lost.has(anyArguments) {
		lost &= anyArguments
	}
	for _, s := range slices.Backward(r.steps) {
		isOverwrite := s.kind == stored && s.before.has(lost) && !s.after.has(lost) && !isLocal(s.site[0])
		// Emptying a buffer after its call went out loses nothing, unless only part of the call is gone.
		empties := s.isLeaf && f.symptom != missing
		if isOverwrite && (s.after.has(anyCall) || empties) {
			return cause{site: s.site, overwritten: true, byOther: (s.before | s.after).ofBoth()}
		}
	}
	if spoiled := r.first(step.spoilsBuffer); spoiled != nil && lost.has(anyArguments) {
		return cause{site: spoiled}
	}
	if f.lane != nil && f.lane.isHollow {
		return cause{site: r.lastSight(e, lost)}
	}
	if r.fed < r.arrival(lost) && (r.failed || r.entry.readsStream()) {
		return cause{site: r.refusal(e)}
	}
	// Otherwise it was passed over. Follow a part that arrived, up to where the lost one did not.
	guide, followed := r, lost>>perCall&firstCall
	if !lost.only(secondCall) || !r.cameOut(followed) {
		right := x.trial(r.witness.Base)
		if !right.isRight() {
			i := slices.IndexFunc(x.trials, (*trial).isRight)
			if i < 0 {
				return cause{}
			}
			right = x.trials[i]
		}
		if guide, followed = e.execute(x.plan, right.witness, traced), lost; lost.only(secondCall) {
			followed = lost >> perCall
		}
	}
	if f.symptom == undecided {
		return cause{site: lastBranch(e, r.steps)}
	}
	if f.symptom == idMissing && f.lane == nil || f.symptom == split {
		return cause{}
	}
	at := e.divergence(r, lost, guide, followed)
	if at == nil && r.failed && r.refusals > 0 {
		at = r.refusal(e)
	}
	return cause{site: at, inLibrary: len(at) > 0 && asksAccumulator(at[0])}
}

// asksAccumulator reports whether an instruction is part of a test of the word of an SDK's accumulator.
//
//	if call, ok := acc.JustFinishedToolCall(); ok {
func asksAccumulator(instr ssa.Instruction) bool {
	branch, ok := instr.Block().Instrs[len(instr.Block().Instrs)-1].(*ssa.If)
	if !ok {
		return false
	}
	fn := resultOf(branch.Cond, 0)
	if fn == nil || fn.Blocks != nil || fn.Signature.Recv() == nil {
		return false
	}
	return slices.ContainsFunc(dialect.SDKAccumulators, func(known dialect.SDKAccumulator) bool {
		return known.Type == gotype.TypeName(fn.Signature.Recv().Type()) && !known.Resets
	})
}

// isLocal reports whether a store is to a whole variable, such as the one that holds each chunk in turn.
func isLocal(instr ssa.Instruction) bool {
	store, ok := instr.(*ssa.Store)
	if !ok {
		return false
	}
	_, isVariable := store.Addr.(*ssa.Alloc)
	return isVariable && !gotype.IsText(store.Val.Type())
}

// divergence returns the branch that kept the lost markers off the way that the followed ones took.
func (e *engine) divergence(r *run, lost marks, guide *run, followed marks) site {
	reached := map[ssa.Instruction]bool{}
	for _, s := range r.steps {
		if s.after.has(lost) && len(s.site) > 0 {
			reached[s.site[0]] = true
		}
	}
	var next *step
	for i, s := range guide.steps {
		switch {
		case !s.after.has(followed) || len(s.site) == 0 || s.kind == returned:
		case reached[s.site[0]] && (s.isLeaf || next == nil || s.kind == emitted):
			next = nil
		case next == nil && !reached[s.site[0]]:
			next = &guide.steps[i]
		}
	}
	if next == nil {
		return nil
	}
	// If the guide got there while its own event was being handled, so should the lost part have.
	from, to := r.arrival(lost), len(r.witness.Events)+len(r.witness.Next)+2
	if next.fed <= guide.lastArrival(followed) && r.entry.all < 0 {
		to = r.lastArrival(lost)
	}
	ran := map[*ssa.BasicBlock]bool{}
	for _, s := range r.steps {
		ran[s.block] = ran[s.block] || s.kind == entered && from <= s.fed && s.fed <= to
	}
	for i, instr := range next.site {
		for block := instr.Block(); block != nil; block = block.Idom() {
			if ran[block] && block == instr.Block() {
				return next.site[i:]
			} else if ran[block] {
				return append(site{block.Instrs[len(block.Instrs)-1]}, next.site[i+1:]...)
			}
		}
	}
	return next.site
}

// arrival returns how many events had been taken when the first that holds some markers came.
func (r *run) arrival(some marks) int {
	return 1 + slices.IndexFunc(r.witness.Events, func(event string) bool { return marksOf(event).has(some) })
}

func (r *run) lastArrival(some marks) (fed int) {
	for i, event := range r.witness.Events {
		if marksOf(event).has(some) {
			fed = i + 1
		}
	}
	return fed
}

// refusal returns the test in this package that led to its first error.
func (r *run) refusal(e *engine) site {
	i := slices.IndexFunc(r.steps, func(s step) bool { return s.kind == refused })
	if i < 0 {
		return lastBranch(e, r.steps)
	}
	return lastBranch(e, r.steps[:i])
}

// lastBranch returns the test in this package that ended the reading of a stream.
func lastBranch(e *engine, steps []step) site {
	for _, s := range slices.Backward(steps) {
		if s.kind != entered || len(s.block.Preds) == 0 {
			continue
		}
		test := s.block.Preds[len(s.block.Preds)-1]
		if at := (site{test.Instrs[len(test.Instrs)-1]}); len(test.Succs) == 2 && e.isHere(at) &&
			strings.HasPrefix(s.block.Comment, "if.") {
			return at
		}
	}
	return nil
}

// spoilsBuffer reports whether a step joins the start of the arguments to other JSON, so that they cannot be parsed.
func (s step) spoilsBuffer() bool {
	prefix, _, found := strings.Cut(s.text, `{"`+dialect.ArgumentKey)
	return s.kind == joined && found && s.before == 0 && isComplete(prefix)
}
