package witness

import (
	"maps"
	"slices"
	"strings"

	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// doubt returns why a run rests on something unknown, or "".
func (x *examined) doubt(t *trial) string {
	if t.lent != "" {
		return t.lent + " may change what it is given"
	}
	if t.fault == nil {
		return ""
	}
	if t.fed == 0 || slices.ContainsFunc(x.flips, func(origin string) bool { return x.missesGuess(t, origin) }) {
		return "the guesses under which it works do not hold for this " + x.entry.noun()
	}
	for _, origin := range t.guesses {
		if marksOf(origin).has(anyCall) && !slices.Contains(x.base.guesses, origin) && len(x.flips) > 0 {
			return "a made-up value is compared with part of a call"
		}
	}
	for _, name := range sortedKeys(t.swallowed) {
		if x.base.swallowed[name] == nil {
			return "part of a call goes into " + name
		}
	}
	isLoss := t.fault.symptom == missing || t.fault.symptom == cut
	switch {
	case x.consumerDoubt(t) != "":
		return x.consumerDoubt(t)
	case t.fault.symptom == panicked && !x.isRealPanic(t):
		return "a panic that may come from made-up state: " + t.outcome.Reason
	case isLoss && t.failed && t.witness.Shows[0] != dialect.SparseFlush && t.fault.marks.has(secondCall):
		return "it refuses a second call with an error"
	case isLoss && x.leavesStream(t):
		return "it returns before the call has come, and its caller may read on"
	case isLoss && x.entry.isHistory() && !x.base.cameOut(resultMark):
		return "it picks calls out of a history, and need not keep them all"
	case isLoss && x.entry.isHandler() && x.entry.hasCallers && t.kept.has(t.fault.marks):
		return "the call is left in the state, for the caller"
	case slices.ContainsFunc(t.fault.calls, func(c *call) bool {
		return marksOf(c.name + c.arguments).has(unknownMark)
	}):
		return "made-up text comes out"
	}
	return ""
}

// leavesStream reports whether a function that was lent a stream returns with only its text, as one that peeks does.
func (x *examined) leavesStream(t *trial) bool {
	isLent := x.entry.producer != nil && x.entry.readsStream() && !t.asked
	return isLent && !t.failed && t.fed < t.arrival(anyArguments) && !t.cameOut(anyCall)
}

// missesGuess reports whether a run meets, in place of a guess that had to be turned, one that the base run did not.
// That happens if a made-up value is compared with one that depends on the input, such as its size.
func (x *examined) missesGuess(t *trial, origin string) bool {
	isNew := func(other string) bool { return !slices.Contains(x.base.guesses, other) }
	return !slices.Contains(t.guesses, origin) && slices.ContainsFunc(t.guesses, isNew)
}

// isRealPanic reports whether the stream, and not a guess, is what makes the code panic.
func (x *examined) isRealPanic(t *trial) bool {
	if strings.Contains(t.outcome.Reason, "nil map") || strings.Contains(t.outcome.Reason, "closed channel") {
		return false
	}
	// A pointer that is nil may be part of the state that a caller would have set.
	isMadeUp := len(t.guesses) > 0 || x.entry.hasState
	isAboutIndexes := !slices.ContainsFunc(x.trials, func(other *trial) bool {
		return other.outcome.Reason == t.outcome.Reason && !slices.Contains(other.witness.Shows, dialect.UnsafeIndex)
	})
	if strings.Contains(t.outcome.Reason, "nil pointer") && isMadeUp && !isAboutIndexes {
		return false
	}
	return len(t.doubts) == 0 && len(t.outcome.Stack) > 0 && t.outcome.Reason != ""
}

// maxDoubts bounds the unknown results whose other branch is tried.
const maxDoubts = 8

// restsOnUnknown reports whether a mistake goes away if code that did not run gives another answer.
func (e *engine) restsOnUnknown(x *examined, t *trial) bool {
	if t.fault == nil && len(t.flaws) == 0 {
		return false
	}
	origins := slices.Compact(slices.Sorted(maps.Values(t.doubts)))
	return len(origins) > maxDoubts || slices.ContainsFunc(origins, func(origin string) bool {
		p := x.plan
		if p.flips = append(slices.Clip(p.flips), origin); slices.Contains(x.flips, origin) {
			return true
		}
		other := &trial{run: e.execute(p, t.witness, func(r *run) { r.reverse = t.reverse })}
		x.observe(other)
		return other.doubt != "" || other.fault == nil && (t.fault != nil || len(other.flaws) < len(t.flaws))
	})
}

// isPassedOn reports whether a lane of pieces only hands a server's quirk to its own consumer.
func (x *examined) isPassedOn(t *trial, f *fault) bool {
	l := f.lane
	switch {
	case t.witness.Next != nil:
		// A history repeats earlier calls, and each turn's pieces are numbered afresh.
		return l.mode != whole || f.symptom != merged && f.symptom != doubled
	case f.symptom == nameless && t.witness.Strict:
		return l.mode == whole
	case f.symptom == missing && len(f.calls) > 0 && x.entry.takesReceiver():
		// A chunk's own accessor picks its first call on purpose.
		return !f.calls[0].last().listed && slices.Contains(t.witness.Shows, dialect.FirstOnly)
	}
	if l == nil || l.mode == whole && f.symptom != sameIndex {
		return false
	}
	isRelay := l.wire == nil && len(l.numbers) > 0 || l.wire == x.entry.format
	return t.witness.Strict && isRelay && (f.symptom == merged || f.symptom == sameIndex)
}
