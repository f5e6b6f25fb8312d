package witness

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// An examined entry has been run, with or without a verdict.
type examined struct {
	plan
	// base is the run that calibrated it or, if none did, the one that got furthest.
	base       *run
	calibrated bool
	ownWords   vocabulary // of the type in which it takes a chunk
	cutShort   bool       // by the package's budget
	cost       int64      // steps
	lanes      []*lane
	// denial is what an entry that answers yes or no says to a reply without calls.
	denial string
	// orphan is a tool's result in a request that holds no call at all.
	orphan *unit
	trials []*trial
	// ran holds the functions that its runs entered once the stream had begun.
	ran map[*ssa.Function]bool
}

func (x *examined) trial(name string) *trial {
	if i := slices.IndexFunc(x.trials, func(t *trial) bool { return t.witness.Name == name }); i >= 0 {
		return x.trials[i]
	}
	return nil
}

func (x *examined) hasFault() bool {
	return slices.ContainsFunc(x.trials, func(t *trial) bool { return t.fault != nil && !t.witness.Strict })
}

// isFinal reports whether the entry leaves its callers no pieces to join.
func (x *examined) isFinal() bool {
	return slices.ContainsFunc(x.lanes, func(l *lane) bool { return l.mode == whole || l.encoded })
}

// examineInput runs the functions that may take an input. earlier holds what was run on other inputs.
func (e *engine) examineInput(format *dialect.Format, input *dialect.Input, earlier []*examined) (all []*examined) {
	if len(input.Witnesses) == 0 {
		return nil
	}
	candidates := slices.DeleteFunc(e.candidates(input), func(fn *ssa.Function) bool {
		return input == &format.Reply && slices.ContainsFunc(earlier, func(x *examined) bool {
			return x.calibrated && x.entry.isStream() && (x.entry.fn == fn || x.entry.format == format && x.ran[fn] && x.entry.chunk >= 0)
		})
	})
	handlers := map[*ssa.Function][]*entry{}
	for _, fn := range candidates {
		if e.exhausted() || e.addsNothing(fn, all) {
			continue
		}
		var readers []*entry
		if readers, handlers[fn] = e.entries(fn, format, input); input != &format.Stream {
			readers, handlers[fn] = append(handlers[fn], readers...), nil
		}
		all = append(all, e.examineFirst(readers)...)
	}
	// A handler is an entry only if no loop was run around it.
	for _, fn := range slices.Backward(candidates) {
		if !slices.ContainsFunc(all, func(x *examined) bool { return x.calibrated && x.ran[fn] }) {
			all = append(all, e.examineFirst(handlers[fn])...)
		}
	}
	return all
}

// maxCallers bounds the callers that are run to see whether they mend what an entry gets wrong, or join what it passes on.
const maxCallers = 3

// addsNothing reports whether fn only calls an entry that has its verdict.
func (e *engine) addsNothing(fn *ssa.Function, done []*examined) bool {
	reach, own := e.survey.reach(fn), e.survey.own[fn]
	failed := 0
	for _, inner := range done {
		if !inner.calibrated && reach.functions[inner.entry.fn] {
			if failed++; failed > maxCallers && !own.words.speaks(inner.entry.input.Words[:1]) {
				return true
			}
		}
		if !inner.calibrated || !reach.functions[inner.entry.fn] {
			continue
		}
		callers := 0
		for _, x := range done {
			if x != inner && x.entry.reaches(inner.entry.fn) {
				callers++
			}
		}
		speaksItself := own.words.speaks(inner.entry.input.Words)
		if !speaksItself && (callers >= maxCallers || inner.isFinal() && !inner.hasFault()) {
			return true
		}
	}
	return false
}

// examineFirst returns the first of a function's entries that calibrates or, failing that, the one that got furthest.
func (e *engine) examineFirst(entries []*entry) []*examined {
	var best *examined
	for _, entry := range entries {
		if best != nil && (e.exhausted() || best.base.outcome.Ending == interp.Exhausted) {
			break
		}
		before := e.spent
		x := e.calibrate(entry)
		understood := x.calibrated && e.judge(x)
		x.cutShort = e.exhausted()
		if x.cost = e.spent - before; understood {
			return []*examined{x}
		}
		if x.calibrated = false; best == nil || progress(x.base) > progress(best.base) {
			best = x
		}
	}
	if best == nil {
		return nil
	}
	return []*examined{best}
}

// progress scores how far a run got.
func progress(r *run) int {
	var out marks
	for _, u := range r.units {
		out |= u.marks
	}
	score := min(len(r.blocks), 999) + 1000*min(r.fed, len(r.witness.Events)) - 5*len(r.flips)
	if r.fed > 0 && r.outcome.Ending == interp.Exhausted {
		score += 5000 // so that the limit is given as the reason
	}
	if out.has(anyCall) {
		score += 10_000
	}
	return score
}

// calibrate looks for a plan under which the simplest stream comes out. It
// tries constructors and framings first, and then branches the other way on one guess after another.
func (e *engine) calibrate(entry *entry) *examined {
	x := &examined{plan: plan{entry: entry}}
	if entry.fit != nil {
		x.ownWords = e.survey.wordsOfType(entry.fit.typ, 0)
	}
	queue := e.firstPlans(entry)
	basics := len(queue)
	covered, idle := map[*ssa.BasicBlock]bool{}, 0
	for tries := 0; len(queue) > 0 && tries < maxTries && (tries == 0 || !e.exhausted()); tries++ {
		p := queue[0]
		queue = queue[1:]
		r, lanes := e.trySimplest(p)
		if x.orphan = r.orphan(); len(lanes) > 0 || x.orphan != nil || e.answersYesOrNo(x, r) {
			x.plan, x.base, x.lanes, x.calibrated = p, r, lanes, true
			return x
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
		// Once code has taken the whole input and found nothing in it, another guess seldom helps.
		if r.outcome.Ending == interp.Exhausted {
			idle += maxIdleTries / 2
		} else if (r.fed >= len(r.witness.Events) || entry.chunk >= 0) && !r.touched {
			idle++
		}
		if idle >= maxIdleTries {
			break
		}
	}
	return x
}

func (e *engine) firstPlans(entry *entry) []plan {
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
	if entry.isStream() && entry.chunk < 0 && entry.all < 0 && !entry.format.Lines {
		plans = slices.Insert(plans, 1, plan{entry: entry, construct: plans[0].construct, lines: true})
	}
	return plans
}

// flipped returns a plan for each guess of a run, the latest first.
func flipped(r *run) (plans []plan) {
	for _, origin := range slices.Backward(r.guesses) {
		if !slices.Contains(r.flips, origin) {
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
		if witness.Base != "" || first != nil && !first.touched && !witness.Calls[0].Freeform {
			continue
		}
		if first != nil && (first.fed == 0 || witness.Calls[0].Freeform && len(p.flips) > 0) {
			break
		}
		r := e.execute(p, witness)
		if first == nil {
			first = r
		}
		if lanes = findLanes(r); len(lanes) > 0 && r.ended() && r.lent == "" && !r.onlyForwards() {
			return r, lanes
		}
	}
	// Code that always loses its last call gives out nothing for one. That is no accident of made-up state if there was none.
	if two := p.entry.input.Witness("two-calls"); first.touched && first.isCertain() && p.entry.chunk < 0 && !first.cameOut(anyCall) {
		if r := e.execute(p, two); r.isCertain() {
			return r, findLanes(r)
		}
	}
	return first, nil
}

// ended reports whether the run came to a natural end.
func (r *run) ended() bool {
	return r.outcome.Ending == interp.Finished || r.outcome.Ending == interp.Blocked && r.fed >= len(r.witness.Events)
}

// answersYesOrNo reports whether an entry tells a stream with a call from one without.
func (e *engine) answersYesOrNo(x *examined, r *run) bool {
	if r.answer == "" || !r.ended() || len(r.doubts) > 0 || !r.entry.isStream() || r.entry.chunk >= 0 {
		return false
	}
	none := e.execute(r.plan, &dialect.Witness{Events: r.entry.input.NoCalls})
	if none.ended() && none.answer != "" && none.answer != r.answer {
		x.denial = none.answer
	}
	return x.denial != ""
}

// isCertain reports whether a run finished with nothing guessed.
func (r *run) isCertain() bool {
	return r.outcome.Ending == interp.Finished && len(r.guesses) == 0 && len(r.swallowed) == 0
}

// onlyForwards reports whether a function that would take any JSON passed it on unread, as one that sends a request does.
func (r *run) onlyForwards() bool {
	return r.entry.chunk >= 0 && !r.touched && (isText(r.entry.fit.typ) || isGeneric(r.entry.fit.typ))
}
