package witness

import (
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

func (x *examined) addTrial(r *run) *trial {
	t := &trial{run: r}
	x.trials = append(x.trials, t)
	for block := range r.blocks {
		x.ran[block.Parent()] = true
	}
	return t
}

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
		x.addTrial(r)
	}
	x.learn()
	e.shareNumbers(x)
	if x.denial == "" && (len(x.lanes) == 0 || !x.takesFragments() || e.isForReplies(x)) {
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
	return slices.ContainsFunc(x.trials, func(t *trial) bool {
		return t.isRight() || t.fault != nil && t.fault.isSeen()
	})
}

// isSeen reports whether a fault shows at an instruction, so that it needs no right run beside it.
// So does the loss of one call while the other comes out whole.
func (f *fault) isSeen() bool {
	if f.inOneText || f.symptom == missing && f.marks.only(secondCall) {
		return true
	}
	// A client of a known format has one way to read it, so what that makes of a call needs no comparison either.
	switch l := f.lane; {
	case l == nil:
		return false
	case f.symptom == nameless:
		return f.isTorn()
	case f.symptom == doubled:
		return l.isChat() && f.text != ""
	}
	return f.symptom == cut && f.lane.isHollow
}

// isTorn reports whether a client takes the name and the arguments of a call for two calls.
func (f *fault) isTorn() bool {
	return f.symptom == nameless && f.lane != nil && len(f.calls) > 1 && (f.lane.isChat() || f.lane.takesWholeCalls())
}

// applies reports whether a witness can reach the entry as it was calibrated.
func (e *engine) applies(x *examined, witness *dialect.Witness) bool {
	isText := x.base.framed || x.entry.fit != nil && x.entry.fit.kind == asFrame
	switch {
	case witness.Strict && (!e.thorough || x.denial != ""):
		return false
	case x.entry.producer != nil && !x.entry.producer.passes(witness):
		return false
	case witness.Calls[0].Freeform != x.base.witness.Calls[0].Freeform:
		return witness.Calls[0].Freeform && e.survey.reach(x.entry.fn).words&wordBits()[customWord] != 0
	case witness.Next != nil:
		return x.base.requests > 1
	case witness.Tight || witness.Comment:
		return isText && !x.reframed
	case len(witness.Calls[0].Arguments) > maxShown:
		return x.base.framed
	}
	return true
}

// learn settles what each lane is, from all the runs.
func (x *examined) learn() {
	for _, t := range x.trials {
		if isFreeform := t.witness.Calls[0].Freeform; t.witness.Base == "" &&
			isFreeform != x.base.witness.Calls[0].Freeform {
			x.addLanes(findLanes(t.run), isFreeform)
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

// addLanes takes in the lanes of another kind of tool.
func (x *examined) addLanes(lanes []*lane, isFreeform bool) {
	for _, l := range lanes {
		i := slices.IndexFunc(x.lanes, func(known *lane) bool {
			return known.kind == l.kind && known.arguments == l.arguments
		})
		if i < 0 {
			x.lanes = append(x.lanes, l)
		} else {
			x.lanes[i].tools[isFreeform] = true
		}
	}
}

// takesFragments reports whether a handler of part of a chunk is one for fragments. It
// may be meant for whole calls of the same type, unless it joins them or makes events.
func (x *examined) takesFragments() bool {
	if x.entry.mustGather {
		return !slices.ContainsFunc(x.lanes, func(l *lane) bool {
			return l.sink != stateSink && !strings.HasPrefix(l.sink, finishSink)
		})
	}
	if x.entry.fit != nil && x.entry.fit.kind == asBody {
		// A converter may be given the text as it arrives. Only one that joins the pieces needs it all.
		return slices.ContainsFunc(x.lanes, func(l *lane) bool { return l.mode == whole && x.joins(l) })
	}
	if !x.entry.isHandler() || x.entry.fit.path == "" || !x.entry.isStream() {
		return true
	}
	return slices.ContainsFunc(x.lanes, func(l *lane) bool {
		makesEvents := l.wire != nil || len(l.numbers) > 0 && streamingName.MatchString(x.entry.fn.Name())
		return x.joins(l) && (makesEvents || l.mode != pieces)
	})
}

// isForReplies reports whether a handler is one for whole replies, which also takes a delta for a message.
func (e *engine) isForReplies(x *examined) bool {
	entry, replies := x.entry, x.entry.format.Reply.Witnesses
	if !entry.isHandler() || !entry.isStream() || entry.format.WholeCalls || len(replies) == 0 {
		return false
	}
	if entry.producer != nil || streamingName.MatchString(entry.fn.Name()) || slices.ContainsFunc(x.lanes, x.joins) {
		return false
	}
	return len(findLanes(e.execute(x.plan, replies[0]))) > 0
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
		if x.judgeLanes(t); x.stalls(t) {
			t.fault = &fault{symptom: unrun}
		}
	}
}

// judgeLanes lets the lanes speak that a consumer relies on: every one of a known format,
// and the last that has whole calls. Other pieces only show progress, and count if nothing else is right.
func (x *examined) judgeLanes(t *trial) {
	var last *lane
	for _, l := range x.lanes {
		if l.mode == whole && l.wire == nil && l.carries(t.witness) {
			last = l
		}
	}
	excused := false
	var minor *fault
	for _, l := range x.lanes {
		if !l.carries(t.witness) {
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
		case f != nil && t.witness.Next != nil && l == last && f.symptom == missing:
			t.doubt = "the second turn's call does not come out, which may be meant"
			return
		case f == nil || x.isPassedOn(t, f):
			excused = true
		case l == last || l.wire != nil || l.encoded && l.mode == whole:
			t.fault, t.got = f, got
			t.flaws = x.flawsApart(t)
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
func (l *lane) carries(witness *dialect.Witness) bool {
	return l.tools[witness.Calls[0].Freeform]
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
