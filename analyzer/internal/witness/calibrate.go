package witness

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// calibrate looks for a plan under which the simplest stream comes out. It
// tries constructors and framings first, and then branches the other way on one guess after another.
func (e *engine) calibrate(entry *entry) *examined {
	x := &examined{plan: plan{entry: entry}}
	if entry.fit != nil {
		x.ownWords = e.survey.wordsOfType(entry.fit.typ, 0)
	}
	queue := e.firstPlans(entry)
	basics := len(queue)
	covered, idle, reframed := map[*ssa.BasicBlock]bool{}, 0, false
	allowed := e.triesFor(entry)
	for tries := 0; len(queue) > 0 && tries < allowed && (tries == 0 || !e.exhausted()); tries++ {
		p := queue[0]
		queue = queue[1:]
		r, lanes := e.trySimplest(p)
		if orphan := r.orphan(); orphan != nil && !e.looksForCalls(r) {
			x.orphan = orphan
		}
		if len(lanes) > 0 || x.orphan != nil || e.answersYesOrNo(x, r) {
			x.plan, x.base, x.lanes, x.calibrated = p, r, lanes, true
			return x
		}
		if r.fed > 0 {
			allowed = maxTries
		}
		isNew := false
		for block := range r.blocks {
			isNew, covered[block] = isNew || !covered[block], true
		}
		if x.base == nil || progress(r) > progress(x.base) {
			x.base = r
			queue = slices.Insert(queue, max(0, basics-tries-1), flipped(r)...)
		} else if isNew {
			queue = append(queue, flipped(r)...)
		}
		if r.mayWantOtherFrames() && !reframed {
			p.reframed, reframed = true, true
			queue = slices.Insert(queue, 0, p)
			basics++
		}
		if next, ok := e.pastSetUp(r); ok {
			queue = slices.Insert(queue, 0, next)
			basics++
			continue
		}
		// Once code has taken the whole input and found nothing in it, another guess seldom helps.
		if r.outcome.Ending == interp.Exhausted {
			idle += maxIdleTries / 2
		} else if (r.fed >= len(r.witness.Events) || entry.isHandler()) && !r.touched {
			idle++
		}
		if idle >= maxIdleTries {
			break
		}
	}
	if x.base.fed == 0 && entry.producer == nil {
		e.neverRead[entry.fn] = true
	}
	if x.lanes = hollowLanes(x.base); x.lanes == nil {
		x.lanes = namelessLanes(x.base)
		x.isNameless = x.lanes != nil
	}
	if x.lanes != nil {
		x.plan, x.calibrated = x.base.plan, true
	}
	return x
}

// triesFor spends less on a function that read nothing when it was tried on another input.
func (e *engine) triesFor(entry *entry) int {
	if e.neverRead[entry.fn] && entry.fit == nil && entry.producer == nil {
		return maxRetries
	}
	return maxTries
}

// mayWantOtherFrames reports whether code read a stream's bytes and found
// no call in them, where they could come otherwise.
func (r *run) mayWantOtherFrames() bool {
	format := r.entry.format
	return r.framed && !r.touched && r.entry.isStream() && (!format.Lines || format.Binary != nil)
}

// progress scores how far a run got.
func progress(r *run) int {
	var out marks
	for _, u := range r.units {
		out |= u.marks
	}
	score := min(len(r.blocks), 999) + 1000*min(r.fed, len(r.witness.Events)) - 5*len(r.flips) + 100*len(r.skips)
	if r.fed > 0 && r.outcome.Ending == interp.Exhausted {
		score += 5000 // so that the limit is given as the reason
	}
	if out.has(anyCall) {
		score += 10_000
	}
	return score
}

func (e *engine) firstPlans(entry *entry) []plan {
	if known, ok := e.workedFor[entry.fn]; ok && entry.producer != nil {
		known.entry = entry
		return []plan{known}
	}
	plans := []plan{{entry: entry}}
	w := &world{engine: e, run: &run{plan: plans[0]}}
	for i, param := range entry.fn.Params {
		isState := i != entry.chunk && isShared(param.Type()) && w.isStateType(param.Type())
		if isState {
			e.program.Package(packageOf(param.Type()))
		}
		if i == entry.chunk || e.constructor(param.Type()) == nil {
			continue
		}
		if plans = []plan{{entry: entry}, {entry: entry, construct: true}}; isState {
			slices.Reverse(plans)
			break
		}
	}
	return plans
}

// flipped returns a plan for each guess of a run that may have kept it from the calls, the latest first.
func flipped(r *run) (plans []plan) {
	for _, origin := range slices.Backward(r.guesses) {
		if !slices.Contains(r.flips, origin) && (r.weighty[origin] || r.outcome.Ending == interp.Panicked || r.failed) {
			p := r.plan
			p.flips = append(slices.Clip(p.flips), origin)
			plans = append(plans, p)
		}
	}
	return plans
}

// trySimplest runs the witnesses that have no base, until the call of one comes out.
func (e *engine) trySimplest(p plan) (first *run, lanes []*lane) {
	for _, witness := range p.entry.input.Witnesses {
		sawNoCall := first != nil && !first.touched && first.entry.isStream()
		if witness.Base != "" || sawNoCall && !witness.Calls[0].Freeform {
			continue
		}
		if first != nil && (first.fed == 0 || witness.Calls[0].Freeform && len(p.flips) > 0) {
			break
		}
		r := e.execute(p, witness)
		first = cmp.Or(first, r)
		if lanes = findLanes(r); len(lanes) == 0 || !r.ended() || r.lent != "" {
			continue
		}
		if !first.mayForward() || !r.keepsPlace(lanes[0]) {
			return r, lanes
		}
	}
	// Code that always loses its last call gives out nothing for one.
	// That is no accident of made-up state if there was none.
	if first.touched && first.isCertain() && !p.entry.isHandler() && !first.cameOut(anyCall) {
		if r := e.execute(p, p.entry.input.Witness(dialect.TwoCalls)); r.isCertain() {
			return r, findLanes(r)
		}
	}
	return first, nil
}

// ended reports whether the run came to a natural end.
func (r *run) ended() bool {
	return r.outcome.Ending == interp.Finished || r.outcome.Ending == interp.Blocked && r.fed >= len(r.witness.Events)
}

// isCertain reports whether a run finished with nothing guessed.
func (r *run) isCertain() bool {
	return r.outcome.Ending == interp.Finished && len(r.guesses)+len(r.swallowed)+len(r.skips) == 0
}

// keepsPlace reports whether a lane has the arguments under the name that they came in with.
func (r *run) keepsPlace(l *lane) bool {
	key := strconv.Quote(leaf{path: l.arguments}.key())
	return slices.ContainsFunc(r.witness.Events, func(event string) bool { return strings.Contains(event, key) })
}

// mayForward reports whether a function that would take any JSON never
// looked at a call, as one that sends a request does.
func (r *run) mayForward() bool {
	return r.entry.isHandler() && !r.touched && (gotype.IsText(r.entry.fit.typ) || isGeneric(r.entry.fit.typ))
}

// answersYesOrNo reports whether an entry tells a stream with a call from one without.
func (e *engine) answersYesOrNo(x *examined, r *run) bool {
	if r.answer == "" || !r.ended() || len(r.doubts) > 0 || !r.entry.readsStream() {
		return false
	}
	none := e.execute(r.plan, &dialect.Witness{Events: r.entry.input.NoCalls})
	if none.ended() && none.answer != "" && none.answer != r.answer {
		x.denial = none.answer
	}
	return x.denial != ""
}
