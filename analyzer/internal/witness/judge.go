package witness

import (
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// A trial is a run with its verdict.
type trial struct {
	*run
	// fault is in the calls that came out, and flaws are in the events that carry them.
	fault *fault
	flaws []*fault
	doubt string // why it proves nothing
	got   []*call
}

func (t *trial) isRight() bool { return t != nil && t.fault == nil && t.doubt == "" }

// judge runs a calibrated entry on its witnesses. It reports whether there is evidence that the entry was understood.
func (e *engine) judge(x *examined) bool {
	x.ran = map[*ssa.Function]bool{}
	if x.orphan != nil {
		x.trials = []*trial{{run: x.base, fault: &fault{symptom: unanswered, marks: resultMark, unit: x.orphan}}}
		return true
	}
	for _, witness := range x.entry.input.Witnesses {
		if !e.applies(x, witness) || e.exhausted() {
			continue
		}
		r := x.base
		if witness != r.witness {
			r = e.execute(x.plan, witness)
		}
		x.trials = append(x.trials, &trial{run: r})
		for block := range r.blocks {
			x.ran[block.Parent()] = true
		}
	}
	x.learn()
	e.shareNumbers(x)
	if x.denial == "" && (len(x.lanes) == 0 || !x.takesFragments()) {
		return false
	}
	for i, t := range x.trials {
		e.decide(x, t)
		// Go gives no order to a map, so the opposite one is as legal.
		if t.isRight() && t.ranged && len(t.witness.Calls) > 1 && !t.witness.Strict {
			again := &trial{run: e.execute(x.plan, t.witness, reversed)}
			if e.decide(x, again); again.fault != nil {
				x.trials[i], again.flaws = again, t.flaws
			}
		}
	}
	return slices.ContainsFunc(x.trials, func(t *trial) bool { return t.isRight() || t.fault != nil && t.fault.isSeen() })
}

// isSeen reports whether a fault shows at an instruction, so that it needs no right run beside it.
// So does the loss of one call while the other comes out whole.
func (f *fault) isSeen() bool {
	return f.inOneText || f.symptom == missing && f.marks.only(secondCall)
}

// applies reports whether a witness can reach the entry as it was calibrated.
func (e *engine) applies(x *examined, witness *dialect.Witness) bool {
	isText := x.base.framed || x.entry.fit != nil && x.entry.fit.kind == asFrame
	switch {
	case witness.Strict && (!e.thorough || x.denial != ""):
		return false
	case witness.Calls[0].Freeform != x.base.witness.Calls[0].Freeform:
		return witness.Calls[0].Freeform && e.survey.reach(x.entry.fn).words&wordBits()[customWord] != 0
	case witness.Next != nil:
		return x.base.requests > 1
	case witness.Tight || witness.Comment:
		return isText && !x.lines
	case len(witness.Calls[0].Arguments) > maxShown:
		return x.base.framed
	}
	return true
}

// learn settles what each lane is, from all the runs.
func (x *examined) learn() {
	for _, t := range x.trials {
		if t.witness.Base == "" && t.run != x.base && t.witness.Calls[0].Freeform != x.base.witness.Calls[0].Freeform {
			x.lanes = append(x.lanes, slices.DeleteFunc(findLanes(t.run), x.hasLane)...)
		}
	}
	for _, l := range x.lanes {
		for _, t := range x.trials {
			if len(t.witness.Calls) == 1 && !t.witness.Strict && t.ended() {
				l.refine(t.run)
			}
		}
		for _, t := range x.trials {
			if len(t.witness.Calls) > 1 && !t.witness.Strict {
				l.noteNumbers(t.run)
			}
		}
	}
	// A lane in which even the simplest call is garbled was never meant to carry it.
	x.lanes = slices.DeleteFunc(x.lanes, func(l *lane) bool {
		return !slices.ContainsFunc(x.trials, func(t *trial) bool {
			if t.witness.Base != "" && t.run != x.base {
				return false
			}
			f, _ := l.judge(t.run, x.lanes)
			return f == nil || f.isSeen()
		})
	})
}

func (x *examined) hasLane(l *lane) bool {
	return slices.ContainsFunc(x.lanes, func(known *lane) bool { return known.kind == l.kind && known.arguments == l.arguments })
}

// takesFragments reports whether a handler of part of a chunk is one for fragments. It
// may be meant for whole calls of the same type, unless it joins them or makes events.
func (x *examined) takesFragments() bool {
	if x.entry.chunk < 0 || x.entry.fit.path == "" || !x.entry.isStream() {
		return true
	}
	return slices.ContainsFunc(x.lanes, func(l *lane) bool {
		return l.mode != pieces && x.joins(l) || l.wire != nil || len(l.numbers) > 0 && streamingName.MatchString(x.entry.fn.Name())
	})
}

func (x *examined) joins(l *lane) bool {
	return slices.ContainsFunc(x.trials, func(t *trial) bool {
		f, _ := l.judge(t.run, x.lanes)
		return f == nil && slices.Contains(t.witness.Shows, dialect.Fragment) && t.witness.Base != ""
	})
}

// judge returns nil if the lane's calls are right in some way of reading them.
func (l *lane) judge(r *run, lanes []*lane) (first *fault, got []*call) {
	for _, calls := range l.readings(r, lanes) {
		f := l.compare(calls, r.witness.Calls)
		if f == nil || slices.ContainsFunc(calls, func(c *call) bool { return isMadeUp(c.index) }) {
			return nil, calls
		}
		if first == nil {
			f.calls, f.lane, first, got = calls, l, f, calls
		}
	}
	return first, got
}

func (e *engine) decide(x *examined, t *trial) {
	x.observe(t)
	if t.doubt == "" {
		t.doubt = x.doubt(t)
	}
	if t.doubt == "" && e.restsOnUnknown(x, t) {
		t.doubt = "a branch on the result of code that did not run"
	}
	if t.doubt != "" {
		t.fault, t.flaws = nil, nil
	}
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

// observe finds what is wrong in a run, whatever it rests on.
func (x *examined) observe(t *trial) {
	switch {
	case t.outcome.Ending == interp.Panicked:
		t.fault = &fault{symptom: panicked, text: t.outcome.Reason}
	case !t.ended() && t.outcome.Ending != x.base.outcome.Ending:
		t.doubt = t.outcome.Reason
	case x.denial != "":
		if t.answer == x.denial && !t.failed {
			t.fault = &fault{symptom: undecided}
		}
	default:
		x.judgeLanes(t)
	}
}

// judgeLanes lets the lanes speak that a consumer relies on: every one of a known format, and the last that has whole calls.
// Other pieces only show progress, and count if nothing else comes out right.
func (x *examined) judgeLanes(t *trial) {
	var last *lane
	for _, l := range x.lanes {
		if l.mode == whole && l.wire == nil && x.carries(l, t.witness) {
			last = l
		}
	}
	excused := false
	var minor *fault
	for _, l := range x.lanes {
		if !x.carries(l, t.witness) {
			continue
		}
		f, got := l.judge(t.run, x.lanes)
		if t.got == nil || l == last {
			t.got = got
		}
		if f == nil {
			f = x.inspect(t, l, got)
		}
		switch {
		case f == nil || x.isPassedOn(t, f):
			excused = true
		case l == last || l.wire != nil || l.encoded && l.mode == whole:
			t.fault, t.got = f, got
			return
		case minor == nil:
			minor = f
		}
	}
	if !excused && minor != nil {
		t.fault, t.got = minor, minor.calls
		return
	}
	t.flaws = x.flaws(t)
}

// carries reports whether a lane is one for the witness's kind of tool.
func (x *examined) carries(l *lane, witness *dialect.Witness) bool {
	simplest := witness
	for simplest.Base != "" {
		simplest = x.entry.input.Witness(simplest.Base)
	}
	if !slices.ContainsFunc(x.trials, func(t *trial) bool { return t.witness.Calls[0].Freeform }) {
		return true
	}
	t := x.trial(simplest.Name)
	return t != nil && slices.ContainsFunc(t.units, func(u *unit) bool { return u.kind == l.kind })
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
	case f.symptom == missing && len(f.calls) > 0 && strings.HasPrefix(l.sink, eachSink) && slices.Contains(t.witness.Shows, dialect.FirstOnly):
		return !f.calls[0].last().listed && x.entry.fn.Params[x.entry.chunk] == x.entry.fn.Params[0] && x.entry.fn.Signature.Recv() != nil
	}
	if l == nil || l.mode == whole && f.symptom != sameIndex {
		return false
	}
	isRelay := l.wire == nil && len(l.numbers) > 0 || l.wire == x.entry.format
	return t.witness.Strict && isRelay && (f.symptom == merged || f.symptom == sameIndex)
}

// doubt returns why a run rests on something unknown, or "".
func (x *examined) doubt(t *trial) string {
	if t.lent != "" {
		return t.lent + " may change what it is given"
	}
	if t.fault == nil {
		return ""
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
	case t.fault.symptom == panicked && !x.isRealPanic(t):
		return "a panic that may come from made-up state: " + t.outcome.Reason
	case isLoss && t.failed && len(t.witness.Calls) > 1 && t.witness.Shows[0] != dialect.SparseFlush && t.fault.marks.has(secondCall):
		return "it refuses a second call with an error"
	case isLoss && x.entry.input == &x.entry.format.History && !x.base.cameOut(resultMark):
		return "it picks calls out of a history, and need not keep them all"
	case isLoss && x.entry.chunk >= 0 && x.entry.hasCallers && t.kept.has(t.fault.marks):
		return "the call is left in the state, for the caller"
	case slices.ContainsFunc(t.fault.calls, func(c *call) bool { return marksOf(c.name + c.arguments).has(unknownMark) }):
		return "made-up text comes out"
	}
	return ""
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

func wanted(witness *dialect.Witness) (shown []string) {
	for _, c := range witness.Calls {
		shown = append(shown, line(c.ID, c.Name, c.Arguments))
	}
	return shown
}

// shareNumbers carries over between a package's producers that an index in their common event type counts calls.
func (e *engine) shareNumbers(x *examined) {
	for _, l := range x.lanes {
		for _, number := range l.numbers {
			key := [2]string{afterSink(l.path) + l.arguments, number.path}
			e.counting[key] = e.counting[key] || l.telling[number.path] && l.mode == pieces
			l.telling[number.path] = l.telling[number.path] || e.counting[key] && x.entry.isStream()
		}
	}
}
