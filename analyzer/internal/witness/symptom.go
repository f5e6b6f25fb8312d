package witness

import (
	"fmt"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/toolcallvet/toolcallvet/internal/dialect"
	"github.com/toolcallvet/toolcallvet/internal/runs"
)

// rule returns the rule whose symptom a fault is.
func (f *fault) rule(t *trial, why cause) string {
	shown := t.witness.Shows[0]
	switch f.symptom {
	case merged, sameIndex:
		if t.witness.Next != nil {
			return dialect.Replay
		}
		return dialect.WrongIndex
	case doubled, repeated, nameDoubled:
		return dialect.Replay
	case split:
		if f.text == dialect.Fragment || f.unit.marks.has(anyName) && !t.witness.Strict {
			return dialect.Fragment
		}
		return dialect.WrongIndex
	case idMissing, idWrong, misanswered:
		return dialect.LostID
	case idShared:
		return dialect.SameID
	case phantom:
		return dialect.SparseFlush
	case reordered:
		return dialect.FlushOrder
	case notAnObject:
		return dialect.EmptyArgs
	case unsigned:
		return dialect.LostSignature
	case breached:
		return f.breach.Rule
	case changed, undecided, unanswered, unrun:
		return dialect.LostCall
	case panicked:
		if slices.Contains(t.witness.Shows, dialect.UnsafeIndex) && shown != dialect.SparseFlush {
			return dialect.UnsafeIndex
		}
		return shown
	}
	losesOneOfTwo := f.symptom == missing && len(t.witness.Calls) > 1 && shown == dialect.LostCall
	switch {
	case shown == dialect.FirstOnly && f.marks.only(secondCall) && !why.byOther:
		return shown
	case f.isTorn() && f.lane.takesWholeCalls():
		return dialect.Fragment
	case f.isTorn():
		return dialect.WrongIndex
	case f.symptom == nameless && f.sharesIndexWithText(t):
		return dialect.Protocol
	case f.symptom == missing && t.hasWholeCalls() && why.overwritten && !isSlot(why.site[0]):
		return dialect.LostCall // one variable for all the calls, and no key that could be wrong
	case why.byOther || t.reverse:
		return dialect.WrongIndex
	case why.overwritten && f.symptom == cut:
		return dialect.Fragment
	case why.overwritten && f.symptom == nameless:
		return dialect.LostID
	case losesOneOfTwo && slices.Contains(t.witness.Shows, dialect.SparseFlush):
		return dialect.SparseFlush
	case losesOneOfTwo && f.marks.has(firstCall):
		return dialect.WrongIndex // the later call took its place
	case shown == dialect.UnsafeIndex:
		return dialect.WrongIndex
	}
	return shown
}

// hasWholeCalls reports whether the input has no fragments.
func (r *run) hasWholeCalls() bool { return r.entry.format.WholeCalls || !r.entry.isStream() }

// isSlot reports whether an instruction stores into an element of a map or a list, or into a field of one.
func isSlot(instr ssa.Instruction) bool {
	store, ok := instr.(*ssa.Store)
	if !ok {
		return true
	}
	address := store.Addr
	for field, ok := address.(*ssa.FieldAddr); ok; field, ok = address.(*ssa.FieldAddr) {
		address = field.X
	}
	switch address.(type) {
	case *ssa.Alloc, *ssa.Parameter, *ssa.FreeVar:
		return false
	}
	return true
}

// sharesIndexWithText reports whether a call's pieces go to the numbered block that holds the reply's text.
func (f *fault) sharesIndexWithText(t *trial) bool {
	if f.lane == nil || len(f.lane.numbers) == 0 {
		return false
	}
	number := f.lane.numbers[0]
	own, _ := f.unit.index(number)
	return slices.ContainsFunc(t.units, func(u *unit) bool {
		index, ok := u.index(number)
		isText := slices.ContainsFunc(u.leaves, func(l leaf) bool { return l.node.Text == dialect.Text })
		isSibling := u.path == f.unit.path && u.kind != f.unit.kind
		return isSibling && isText && ok && index == own
	})
}

func (f *fault) describe(t *trial) string {
	switch f.symptom {
	case merged:
		return "two calls run together into one"
	case sameIndex:
		return "two calls go out with index " + f.text + ", so their consumer joins them"
	case doubled:
		if f.text != "" {
			return "the placeholder {} stays in front of the arguments"
		}
		return "argument text comes out twice"
	case repeated:
		return "a call comes out twice"
	case split:
		return "one call comes out as several"
	case cut:
		return "a call loses argument text"
	case changed:
		return "a call's arguments come out changed"
	case nameless:
		if f.sharesIndexWithText(t) {
			return "a call's block has the index of the text before it, and is never started"
		}
		return "a call loses its name"
	case nameDoubled:
		return "a call's name comes out twice over"
	case idMissing:
		return "a call loses its id"
	case idWrong:
		return "a call comes out with the wrong id"
	case idShared:
		return fmt.Sprintf("two calls get the id %q", f.text)
	case phantom:
		return "an empty call comes out among the real ones"
	case reordered:
		return "calls come out in another order than they were made in"
	case notAnObject:
		return "the arguments go out empty, null or not at all, where {} is required"
	case unsigned:
		return "the thought signature comes out nowhere, so the next request is refused"
	case panicked:
		return "the code panics (" + f.text + ")"
	case breached:
		return f.breach.What
	case misanswered:
		return "a tool's result does not quote the id of its call"
	case unanswered:
		return "a tool's result goes into the request without its call"
	case unrun:
		return "the turn ends with its calls unanswered"
	case undecided:
		return "the answer is the one for a reply without calls"
	}
	if t.failed {
		return "an error is returned in place of a call"
	}
	return "a call never comes out"
}

// show adds to the evidence what the calls alone do not tell.
func (f *fault) show(evidence runs.Evidence, t *trial) *runs.Evidence {
	switch f.symptom {
	case panicked:
		evidence.Got = []string{"panic: " + f.text}
	case breached:
		if events := wireEvents(f.unit.node); len(events) > 0 {
			evidence.Got = append(slices.Clip(evidence.Got), "but "+f.breach.What)
		}
	case unsigned:
		evidence.Want = []string{evidence.Want[0] + " signed " + t.witness.Calls[0].Signature}
	case sameIndex, misanswered, undecided, unrun, notAnObject:
		evidence.Got = append(slices.Clip(evidence.Got), "but "+f.describe(t))
	}
	return &evidence
}
