package witness

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// A consumer takes the project's own events. It is run on what a producer gives for each witness.

// examineConsumers runs the code that takes own events, and that no stream has been run through.
func (e *engine) examineConsumers(earlier []*examined) (all []*examined) {
	for _, event := range e.ownEvents(earlier) {
		candidates := e.consumers(event, earlier)
		for _, format := range dialect.Formats {
			if len(candidates) == 0 || e.exhausted() {
				break
			}
			p := e.producerOf(event, format, earlier)
			if p == nil {
				continue
			}
			tried := e.examineFedBy(p, candidates)
			for _, x := range tried {
				if all = append(all, x); x.calibrated {
					e.workedFor[x.entry.fn] = x.plan
				}
			}
			// What cannot be run on one provider's events is not run on another's.
			candidates = slices.DeleteFunc(candidates, func(fn *ssa.Function) bool {
				return len(e.decodersOf(fn)) == 0 && !slices.ContainsFunc(tried, func(x *examined) bool {
					return x.entry.fn == fn && (x.calibrated || x.base.touched && x.base.ended())
				})
			})
		}
	}
	return all
}

// ownEvents returns the types that functions without a verdict take, in a fixed order.
func (e *engine) ownEvents(earlier []*examined) (events []types.Type) {
	for _, fn := range e.survey.functions {
		for _, event := range e.survey.own[fn].takes {
			isKnown := slices.ContainsFunc(events, func(known types.Type) bool { return types.Identical(known, event) })
			if !isKnown && e.awaitsEvents(fn, earlier) {
				events = append(events, event)
			}
		}
	}
	return events
}

// awaitsEvents reports whether a function leads to code that builds calls, and no stream has been run through it.
func (e *engine) awaitsEvents(fn *ssa.Function, earlier []*examined) bool {
	hasRun := slices.ContainsFunc(earlier, func(x *examined) bool {
		return x.calibrated && x.entry.isStream() && x.ran[fn]
	})
	if hasRun || e.isTest(fn.Pos()) {
		return false
	}
	reach := e.survey.reach(root(fn))
	return slices.ContainsFunc(e.builders(), func(decl *ast.FuncDecl) bool { return reach.functions[e.codeOf(decl)] })
}

func (e *engine) takes(fn *ssa.Function, event types.Type) bool {
	return slices.ContainsFunc(e.survey.own[fn].takes, func(t types.Type) bool { return e.program.Identical(t, event) })
}

// consumers returns the declared functions that lead to code which awaits an event type, those that reach least first.
func (e *engine) consumers(event types.Type, earlier []*examined) (found []*ssa.Function) {
	takers := slices.DeleteFunc(slices.Clone(e.survey.functions), func(fn *ssa.Function) bool {
		return !e.takes(fn, event) || !e.awaitsEvents(fn, earlier)
	})
	for _, fn := range e.survey.functions {
		leads := func(taker *ssa.Function) bool { return e.survey.reach(fn).functions[taker] }
		if e.mayBeEntry(fn) && slices.ContainsFunc(takers, leads) && e.isInFocus(fn) {
			found = append(found, fn)
		}
	}
	e.sortByReach(found)
	return found
}

// examineFedBy runs the loops among candidates, and then the handlers that no loop was run around.
func (e *engine) examineFedBy(p *producer, candidates []*ssa.Function) (all []*examined) {
	for _, fn := range candidates {
		if !e.exhausted() && e.isWorthFeeding(fn, p.event, all) {
			all = append(all, e.examineFirst(e.loopEntries(fn, p))...)
		}
	}
	for _, fn := range slices.Backward(candidates) {
		hasRun := slices.ContainsFunc(all, func(x *examined) bool { return x.calibrated && x.ran[fn] })
		if !hasRun && !e.exhausted() {
			all = append(all, e.examineFirst(e.handlerEntries(fn, p))...)
		}
	}
	return all
}

// isWorthFeeding reports whether fn may show something that the consumers which it calls have not.
func (e *engine) isWorthFeeding(fn *ssa.Function, event types.Type, done []*examined) bool {
	reach := e.survey.reach(fn)
	inner := slices.DeleteFunc(slices.Clone(done), func(x *examined) bool { return !reach.functions[x.entry.fn] })
	if len(inner) == 0 || e.takes(fn, event) {
		return true
	}
	if len(inner) > maxCallers || e.hasWastedMuch() {
		return false
	}
	last := inner[len(inner)-1]
	if !last.calibrated || last.hasFault() || !last.isFinal() {
		return len(inner) < maxCallers
	}
	// An agent may run the calls only for some finish reasons.
	for added := range reach.functions {
		if !last.entry.reaches(added) && e.loopsAround(added, last.entry.fn) {
			return true
		}
	}
	return false
}

// loopsAround reports whether fn has a loop that leads to inner.
func (e *engine) loopsAround(fn, inner *ssa.Function) bool {
	for _, block := range fn.Blocks {
		for _, instr := range block.Instrs {
			called := callee(instr)
			if called != nil && e.survey.reach(called).functions[inner] && loopDepth(site{instr}) > 0 {
				return true
			}
		}
	}
	return false
}

func (e *engine) consumerEntry(fn *ssa.Function, p *producer) *entry {
	base := e.newEntry(fn, p.entry.format, p.entry.input)
	base.producer = p
	return base
}

// loopEntries returns the way in which fn could take a producer's whole stream: as a list, or by reading it.
func (e *engine) loopEntries(fn *ssa.Function, p *producer) []*entry {
	reader := e.consumerEntry(fn, p)
	for i, param := range fn.Params {
		list := gotype.As[*types.Slice](param.Type())
		if list != nil && e.program.Identical(list.Elem(), p.event) {
			reader.all, reader.fit = i, &fit{typ: list.Elem(), kind: asTaped}
			return []*entry{reader}
		}
		if e.program.Identical(param.Type(), p.event) {
			return nil
		}
	}
	reader.decodes = p.isDecoder() && slices.Contains(e.decodersOf(fn), p.entry.fn.Name())
	for reached := range reader.reach.functions {
		if reader.decodes || e.survey.own[reached].pulls && e.takes(reached, p.event) {
			return []*entry{reader}
		}
	}
	return nil
}

// decodersOf names the methods of interfaces by which fn has chunks turned into own events.
func (e *engine) decodersOf(fn *ssa.Function) (methods []string) {
	for reached := range e.survey.reach(fn).functions {
		methods = append(methods, e.survey.own[reached].decoders...)
	}
	return methods
}

// handlerEntries returns the way in which fn could take a producer's events one at a time.
func (e *engine) handlerEntries(fn *ssa.Function, p *producer) []*entry {
	i := slices.IndexFunc(fn.Params, func(param *ssa.Parameter) bool {
		return e.program.Identical(param.Type(), p.event)
	})
	if i < 0 {
		return nil
	}
	handler := e.consumerEntry(fn, p)
	handler.chunk, handler.fit = i, &fit{typ: fn.Params[i].Type(), kind: asTaped}
	return []*entry{handler}
}

// suitsProducer reports whether a consumer is known to be meant for its producer's events. The same type may also
// serve a later stage, after the pieces are joined. So it must ask that producer itself, or get a plain call right.
func (x *examined) suitsProducer() bool {
	return x.entry.producer == nil || x.base.asked || !slices.ContainsFunc(x.trials, func(t *trial) bool {
		return (t.witness.Base == "" || t.witness.Name == dialect.Pieces) && !t.isRight()
	})
}

// consumerDoubt returns why a fault may come of the way in which a producer's events were played, or "".
func (x *examined) consumerDoubt(t *trial) string {
	isJoinedWrongly := t.fault.symptom == merged || t.fault.symptom == doubled
	switch e := x.entry; {
	case e.producer == nil:
	case t.shifts:
		return e.producer.name + " changes an event after it has sent it"
	case e.isHandler() && e.hasCallers && !isJoinedWrongly:
		return "its caller may hand it only some of the events"
	case e.isHandler() && t.fault.symptom == panicked:
		return "a panic that may come from made-up state: " + t.outcome.Reason
	}
	return ""
}

// repeats reports whether a consumer's fault has been shown already: by one that it calls, or with another producer.
func (x *examined) repeats(t *trial, all []*examined) bool {
	if x.entry.producer == nil || t.fault == nil {
		return false
	}
	return slices.ContainsFunc(all[:slices.Index(all, x)], func(earlier *examined) bool {
		if earlier.entry.producer == nil || !earlier.calibrated || !x.ran[earlier.entry.fn] {
			return false
		}
		return slices.ContainsFunc(earlier.trials, func(other *trial) bool {
			isAlike := other.fault != nil && (other.witness == t.witness || other.fault.symptom == t.fault.symptom)
			return isAlike && (!other.witness.Strict || t.witness.Strict)
		})
	})
}
