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
	isNameless bool       // see namelessLanes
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
	return x.trialWith(func(w *dialect.Witness) bool { return w.Name == name })
}

func (x *examined) trialWith(is func(*dialect.Witness) bool) *trial {
	if i := slices.IndexFunc(x.trials, func(t *trial) bool { return is(t.witness) }); i >= 0 {
		return x.trials[i]
	}
	return nil
}

func hasNextTurn(w *dialect.Witness) bool { return w.Next != nil }

func (x *examined) hasFault() bool {
	return slices.ContainsFunc(x.trials, func(t *trial) bool { return t.fault != nil && !t.witness.Strict })
}

// takesChunksIn reports whether fn is the entry, or is part of a handler for a format's chunks.
func (x *examined) takesChunksIn(fn *ssa.Function, format *dialect.Format) bool {
	return x.entry.fn == fn || x.entry.isHandler() && x.entry.format == format && x.ran[fn]
}

// isFinal reports whether the entry leaves its callers no pieces to join.
func (x *examined) isFinal() bool {
	return slices.ContainsFunc(x.lanes, func(l *lane) bool { return l.mode == whole || l.encoded })
}

// examineInput runs the functions that may take an input. earlier holds what was run on other inputs.
func (e *engine) examineInput(format *dialect.Format, input *dialect.Input, earlier []*examined) (all []*examined) {
	if len(input.Witnesses) == 0 || e.survey.words.isForeign(input) {
		return nil
	}
	candidates := slices.DeleteFunc(e.candidates(input), func(fn *ssa.Function) bool {
		return input == &format.Reply && slices.ContainsFunc(earlier, func(x *examined) bool {
			return x.calibrated && x.entry.isStream() && x.takesChunksIn(fn, format)
		})
	})
	handlers := map[*ssa.Function][]*entry{}
	for _, fn := range candidates {
		if e.exhausted() || e.addsNothing(fn, input, all) {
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

// maxCallers bounds the callers that are run to see whether they mend what an entry gets wrong, or
// join what it passes on.
const maxCallers = 3

// maxNearReach is the most functions that a caller may reach, and still be tried once much has been wasted.
const maxNearReach = 25

// addsNothing reports whether fn only calls an entry that has its verdict.
func (e *engine) addsNothing(fn *ssa.Function, input *dialect.Input, done []*examined) bool {
	reach, own := e.survey.reach(fn), e.survey.own[fn]
	if e.hasWastedMuch() && len(reach.functions) > maxNearReach && !own.words.speaks(input.Words[:1]) {
		return true
	}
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
		speaksItself := own.words.speaks(input.Words) || own.words&anyOf(reasonWords) != 0
		if !speaksItself && (callers >= maxCallers || inner.isFinal() && !inner.hasFault()) {
			return true
		}
	}
	return false
}

// understands judges a calibrated entry, and reports whether the verdicts can be believed.
func (e *engine) understands(x *examined) bool {
	if x.isNameless {
		return e.judgeNameless(x)
	}
	return e.judge(x) && x.suitsProducer()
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
		understood := x.calibrated && e.understands(x)
		x.cutShort = e.exhausted()
		if x.cost = e.spent - before; understood {
			return []*examined{x}
		}
		e.wasted += x.cost
		if x.calibrated = false; best == nil || progress(x.base) > progress(best.base) {
			best = x
		}
	}
	if best == nil {
		return nil
	}
	return []*examined{best}
}
