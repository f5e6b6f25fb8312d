package witness

import (
	"go/constant"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
)

// A cause is where a fault was made.
type cause struct {
	site site
	// overwritten says that the lost part was kept, and then replaced. byOther says that another call replaced it.
	overwritten, byOther bool
	// inLibrary says that an SDK did the damage, which the user cannot mend there.
	inLibrary bool
}

// blame runs a witness again, following its markers, to find where a fault was made.
func (e *engine) blame(x *examined, t *trial, f *fault) cause {
	if f.symptom == panicked {
		return cause{site: t.outcome.Stack}
	}
	r := e.execute(x.plan, t.witness, traced, func(r *run) { r.reverse = t.reverse })
	var found cause
	switch f.symptom {
	case merged:
		found.site = r.first(func(s step) bool {
			return s.kind == joined && ((s.before | s.after) & anyArguments).ofBoth()
		})
	case doubled, nameDoubled:
		found.site = r.first(func(s step) bool {
			return s.kind == joined && ((s.before & s.after).has(f.marks) || strings.HasPrefix(s.text, "{}{"))
		})
		if found.site = r.secondVisit(found.site, f.marks); found.site == nil && f.text != "" {
			found.site = outOfHelpers(r.first(func(s step) bool {
				return s.kind == stored && s.text == f.text && e.isHere(s.site)
			}))
		}
	case repeated:
		// The event after its last piece ends a call. What touches it later still goes through the calls again.
		ended := r.lastArrival(anyCall) + 1
		found.site = r.first(func(s step) bool { return s.fed > ended && s.after.has(anyName) && e.isHere(s.site) })
	case reordered:
		found.site = r.last(func(s step) bool { return s.kind == ranged && s.after.ofBoth() })
	case changed:
		found.site = r.first(func(s step) bool {
			return s.kind == returned && s.isLeaf && s.after&anyArguments == headMark && !strings.HasSuffix(s.text, " ")
		})
		if found.site == nil {
			found.site = r.last(func(s step) bool { return s.kind == joined && s.after.has(tailMark) })
		}
	case idShared:
		found.site = r.last(func(s step) bool { return s.kind == joined && s.text == f.text })
		if found.site == nil {
			found.site = r.first(func(s step) bool {
				return s.isLeaf && s.text == f.text && e.isHere(s.site) && s.kind != loaded
			})
		}
	case phantom:
		found.site = r.first(r.picksSlot)
		found.inLibrary = found.site == nil
	case unsigned:
		found.site = r.first(func(s step) bool {
			return s.isLeaf && s.after == nameMark && s.kind != stored && e.isHere(s.site)
		})
		found.site = outOfTranslators(found.site)
		if found.site == nil { // the name was handed on by its address
			found.site = r.first(func(s step) bool {
				return s.kind == stored && s.after == nameMark && e.isHere(s.site)
			})
		}
	case unrun:
		found.site = e.stallSite(x, r)
	case breached:
		found.site = r.breachSite(f, slices.Index(t.outputs, f.unit.output))
	case missing, cut, nameless, idMissing, idWrong, undecided, split:
		found = e.blameLoss(x, r, f)
	}
	if found.site == nil {
		found.site = outOfHelpers(r.builder(f))
	}
	return found
}

// picksSlot reports whether a step is the subscript that picks where a call's id or name is stored.
func (r *run) picksSlot(s step) bool {
	if s.kind != keyed || s.after != 0 || !isComputedIndex(s.site[0]) {
		return false
	}
	return slices.ContainsFunc(r.steps, func(other step) bool {
		return other.storesPart(anyID|anyName) && other.fed == s.fed && other.site[0].Parent() == s.site[0].Parent()
	})
}

func (r *run) first(match func(step) bool) site {
	if i := slices.IndexFunc(r.steps, match); i >= 0 {
		return r.steps[i].site
	}
	return nil
}

func (r *run) last(match func(step) bool) site {
	for _, s := range slices.Backward(r.steps) {
		if match(s) {
			return s.site
		}
	}
	return nil
}

// builder returns where the output that shows a fault was put together: the last place that stored its name or text.
func (r *run) builder(f *fault) site {
	isHere := func(s step) bool { return len(s.site) > 0 && s.site[0].Parent().Prog == r.entry.fn.Prog }
	if f.unit == nil {
		return r.last(func(s step) bool { return s.isLeaf && s.after.has(f.marks) && isHere(s) })
	}
	held := f.unit.marks
	if held == 0 {
		held = marksIn(f.unit.node)
	}
	isOfShape := f.symptom == breached || f.symptom == idMissing || f.symptom == sameIndex
	for _, part := range []marks{f.marks & anyResult, anyName, anyArguments, anyID} {
		stores := func(s step) bool {
			isSentence := part == anyName && strings.Contains(s.text, " ") // such as "no tool is named …"
			return s.storesPart(part&held) && s.fed <= f.unit.fed && !isSentence
		}
		found := r.last(stores)
		if isOfShape && !r.entry.readsAtOnce() {
			// Whoever first made the event chose its shape and number. Helpers only pass them on.
			if first := r.first(func(s step) bool { return stores(s) && s.fed == f.unit.fed }); first != nil {
				found = first
			}
		}
		if found != nil {
			return found
		}
	}
	if f.symptom == notAnObject {
		// The call was copied whole. Its encoding is the last that touched it.
		if found := r.last(func(s step) bool {
			return s.kind == stored && s.after.has(held) && isHere(s)
		}); found != nil {
			return found
		}
	}
	if len(f.unit.site) == 0 {
		return r.last(func(s step) bool { return s.isLeaf && s.after.has(held) })
	}
	return f.unit.site
}

// isVariadic reports whether a store only passes an argument, as to a logger.
func isVariadic(instr ssa.Instruction) bool {
	if store, ok := instr.(*ssa.Store); ok {
		if element, ok := store.Addr.(*ssa.IndexAddr); ok {
			array, ok := element.X.(*ssa.Alloc)
			return ok && array.Comment == "varargs"
		}
	}
	return false
}

// breachSite returns where the wrong value in the nth output was chosen, or nil.
func (r *run) breachSite(f *fault, n int) site {
	if f.breach.Value == "" {
		return nil
	}
	before := r.stepsBefore(n)
	for _, s := range slices.Backward(before) {
		if s.kind != entered {
			continue
		}
		for _, instr := range s.block.Instrs {
			if yields(instr, f.breach.Value) {
				return outOfTranslators(append(site{instr}, s.site...))
			}
		}
	}
	// No code spells it: it comes from a table, or from the input.
	for _, s := range slices.Backward(before) {
		if s.kind == stored && s.text == f.breach.Value && !isVariadic(s.site[0]) {
			return outOfTranslators(s.site)
		}
	}
	return f.unit.site
}

// stepsBefore returns the steps that came before the nth output.
func (r *run) stepsBefore(n int) []step {
	for i, s := range r.steps {
		if s.kind != emitted {
			continue
		}
		if n--; n < 0 {
			return r.steps[:i]
		}
	}
	return r.steps
}

// outOfTranslators leaves the functions that turn one word into another. They cannot know that there was a call.
func outOfTranslators(at site) site {
	for len(at) > 1 {
		results := at[0].Parent().Signature.Results()
		if results.Len() == 0 || !gotype.IsBasic(gotype.Pointee(results.At(0).Type()), types.IsString) {
			break
		}
		at = at[1:]
	}
	return at
}

// yields reports whether an instruction gives out a constant, alone or in a template.
func yields(instr ssa.Instruction, text string) bool {
	if _, compares := instr.(*ssa.BinOp); compares {
		return false
	}
	return slices.ContainsFunc(instr.Operands(nil), func(operand *ssa.Value) bool {
		c, ok := (*operand).(*ssa.Const)
		if !ok || c.Value == nil || c.Value.Kind() != constant.String {
			return false
		}
		return constant.StringVal(c.Value) == text || strings.Contains(constant.StringVal(c.Value), `"`+text+`"`)
	})
}

// isComputedIndex reports whether a subscript is read from somewhere, or is neither a constant nor a loop's counter.
func isComputedIndex(instr ssa.Instruction) bool {
	element, ok := instr.(*ssa.IndexAddr)
	if !ok || isConstant(element.Index) {
		return false
	}
	return loadedFrom(element.Index) != nil || !strings.HasPrefix(instr.Block().Comment, "rangeindex")
}

// secondVisit returns the call that brings a marker to a helper again, if another call brought it there first.
func (r *run) secondVisit(at site, some marks) site {
	if len(at) < 2 {
		return at
	}
	for _, s := range r.steps {
		if !s.after.has(some) || len(s.site) == 0 || s.site[0].Parent().Prog != at[0].Parent().Prog {
			continue
		}
		for depth := 1; depth <= min(len(at)-1, len(s.site)-1); depth++ {
			mine, other := at[len(at)-depth], s.site[len(s.site)-depth]
			if mine != other && callee(mine) != nil && callee(mine) == callee(other) {
				return at[len(at)-depth:]
			} else if mine != other {
				break
			}
		}
	}
	return at
}

func callee(instr ssa.Instruction) *ssa.Function {
	if call, ok := instr.(*ssa.Call); ok {
		return call.Common().StaticCallee()
	}
	return nil
}

// outOfHelpers leaves the functions that only put their parameters into a value. Their caller chose those.
func outOfHelpers(at site) site {
	for len(at) > 1 {
		var v ssa.Value
		switch instr := at[0].(type) {
		case *ssa.Store:
			v = instr.Val
		case *ssa.MapUpdate:
			v = instr.Value
		}
		if boxed, ok := v.(*ssa.MakeInterface); ok {
			v = boxed.X
		}
		if _, isParameter := v.(*ssa.Parameter); !isParameter {
			break
		}
		at = at[1:]
	}
	return at
}
