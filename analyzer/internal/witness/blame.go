package witness

import (
	"go/constant"
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// A cause is where a fault was made.
type cause struct {
	site site
	// overwritten says that the lost part was kept, and then replaced. unread says that it was never looked at.
	overwritten, byOther, unread bool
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
			return s.kind == joined && (s.before&s.after).has(f.marks) || s.kind == joined && strings.HasPrefix(s.text, "{}{")
		})
		found.site = r.secondVisit(found.site, f.marks)
	case reordered:
		found.site = r.last(func(s step) bool { return s.kind == ranged && s.after.ofBoth() })
	case changed:
		found.site = r.first(func(s step) bool {
			return s.kind == returned && s.isLeaf && s.after&anyArguments == headMark && !strings.HasSuffix(s.text, " ")
		})
	case idShared:
		found.site = r.last(func(s step) bool { return s.kind == joined && s.text == f.text })
		if found.site == nil {
			found.site = r.first(func(s step) bool { return s.isLeaf && s.text == f.text && e.isHere(s.site) && s.kind != loaded })
		}
	case phantom:
		found.site = r.first(func(s step) bool { return s.kind == keyed && isKeyedBy(s, anyID|anyName, r) })
		found.inLibrary = found.site == nil
	case unsigned:
		found.site = r.first(func(s step) bool { return s.isLeaf && s.after == nameMark && s.kind != stored && e.isHere(s.site) })
	case breached:
		found.site = r.breachSite(f)
	case missing, cut, nameless, idMissing, idWrong, undecided, split:
		found = e.blameLoss(x, r, f)
	}
	if found.site == nil {
		found.site = outOfHelpers(r.builder(f))
	}
	return found
}

// isKeyedBy reports whether a subscript is on the line that stores a marker.
func isKeyedBy(s step, some marks, r *run) bool {
	return slices.ContainsFunc(r.steps, func(other step) bool {
		return other.kind == stored && other.after.has(some) && other.isLeaf && len(s.site) > 0 && other.site[0].Parent() == s.site[0].Parent() && s.after == 0 && s.fed == other.fed && isComputedIndex(s.site[0])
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
	if f.unit == nil {
		return nil
	}
	held := f.unit.marks
	if held == 0 {
		held = marksIn(f.unit.node)
	}
	for _, part := range []marks{f.marks & anyResult, anyName, anyArguments, anyID} {
		stores := func(s step) bool {
			return s.kind == stored && s.isLeaf && s.after.only(part&held) && s.fed <= f.unit.fed && !isVariadic(s.site[0])
		}
		found := r.last(stores)
		if f.symptom == breached || f.symptom == idMissing || f.symptom == sameIndex {
			// Whoever first made the event chose its shape and number. Helpers only pass them on.
			if first := r.first(func(s step) bool { return stores(s) && s.fed == f.unit.fed && !r.entry.readsAtOnce() }); first != nil {
				found = first
			}
		}
		if found != nil {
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

// breachSite returns where the wrong value of a breach was chosen, or nil.
// If a helper only translates a value, it is where that helper is called.
func (r *run) breachSite(f *fault) site {
	if f.breach.Value == "" {
		return nil
	}
	for _, s := range slices.Backward(r.steps) {
		if s.kind != entered || s.fed > f.unit.fed {
			continue
		}
		for _, instr := range s.block.Instrs {
			if !yields(instr, f.breach.Value) {
				continue
			}
			if _, returns := instr.(*ssa.Return); returns && len(s.site) > 0 {
				return s.site
			}
			return append(site{instr}, s.site...)
		}
	}
	return f.unit.site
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

func (e *engine) blameLoss(x *examined, r *run, f *fault) cause {
	lost := f.marks
	if f.symptom == missing && lost.has(anyArguments) {
		lost &= anyArguments
	}
	for _, s := range slices.Backward(r.steps) {
		isOverwrite := s.kind == stored && s.before.has(lost) && !s.after.has(lost) && !isLocal(s.site[0])
		if isOverwrite && (s.isLeaf && (s.after != 0 || f.symptom != missing) || s.after.has(anyCall)) {
			return cause{site: s.site, overwritten: true, byOther: (s.before | s.after).ofBoth()}
		}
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
		return cause{site: r.lastBranch(e)}
	}
	unread := !slices.ContainsFunc(r.steps, func(s step) bool { return s.isLeaf && s.after.has(lost) })
	if f.symptom == idMissing && f.lane == nil || f.symptom == split {
		return cause{unread: unread}
	}
	return cause{site: e.divergence(r, lost, guide, followed), unread: unread}
}

// isLocal reports whether a store is to a whole variable, such as the one that holds each chunk in turn.
func isLocal(instr ssa.Instruction) bool {
	store, ok := instr.(*ssa.Store)
	if !ok {
		return false
	}
	_, isVariable := store.Addr.(*ssa.Alloc)
	return isVariable && !isText(store.Val.Type())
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

// position returns the innermost place in a site that is in the package under analysis, and whether it is the innermost of all.
func (e *engine) position(at site) (pos token.Pos, exact bool) {
	for i, instr := range at {
		if instr.Parent().Prog == e.survey.pkg.Prog {
			if pos := positionOf(instr); pos.IsValid() {
				return pos, i == 0
			}
		}
	}
	return token.NoPos, false
}

// positionOf looks around an instruction that has no position of its own.
func positionOf(instr ssa.Instruction) token.Pos {
	if branch, ok := instr.(*ssa.If); ok {
		if pos := valuePosition(branch.Cond, 0); pos.IsValid() {
			return pos
		}
	}
	for block, depth := instr.Block(), 0; block != nil && depth < 4; block, depth = block.Idom(), depth+1 {
		end := slices.Index(block.Instrs, instr) + 1
		if end == 0 {
			end = len(block.Instrs)
		}
		for _, earlier := range slices.Backward(block.Instrs[:end]) {
			if _, isPhi := earlier.(*ssa.Phi); earlier.Pos().IsValid() && !isPhi {
				return earlier.Pos()
			}
		}
	}
	return token.NoPos
}

func valuePosition(v ssa.Value, depth int) token.Pos {
	instr, ok := v.(ssa.Instruction)
	if _, isPhi := v.(*ssa.Phi); !ok || isPhi || depth > 3 {
		return token.NoPos
	}
	if v.Pos().IsValid() {
		return v.Pos()
	}
	for _, operand := range instr.Operands(nil) {
		if pos := valuePosition(*operand, depth+1); pos.IsValid() {
			return pos
		}
	}
	return token.NoPos
}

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
	case changed, undecided, unanswered:
		return dialect.LostCall
	case panicked:
		if slices.Contains(t.witness.Shows, dialect.UnsafeIndex) && shown != dialect.SparseFlush {
			return dialect.UnsafeIndex
		}
		return shown
	}
	switch {
	case shown == dialect.FirstOnly && f.marks.only(secondCall) && !why.byOther:
		return shown
	case f.symptom == nameless && f.sharesIndexWithText(t):
		return dialect.Protocol
	case why.byOther || t.reverse:
		return dialect.WrongIndex
	case why.overwritten && f.symptom == cut:
		return dialect.Fragment
	case why.overwritten && f.symptom == nameless:
		return dialect.LostID
	case f.symptom == missing && len(t.witness.Calls) > 1 && shown == dialect.LostCall && slices.Contains(t.witness.Shows, dialect.SparseFlush):
		return dialect.SparseFlush
	case f.symptom == missing && len(t.witness.Calls) > 1 && shown == dialect.LostCall && f.marks.has(firstCall):
		return dialect.WrongIndex // the later call took its place
	case shown == dialect.UnsafeIndex:
		return dialect.WrongIndex
	}
	return shown
}

// isComputedIndex reports whether a subscript is neither a constant nor the counter of a loop.
func isComputedIndex(instr ssa.Instruction) bool {
	element, ok := instr.(*ssa.IndexAddr)
	return ok && !isConstant(element.Index) && !strings.HasPrefix(instr.Block().Comment, "rangeindex") ||
		ok && loadedFrom(element.Index) != nil
}

func (e *engine) isHere(at site) bool { return len(at) > 0 && at[0].Parent().Prog == e.survey.pkg.Prog }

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

// lastBranch returns the test in this package that ended the reading of a stream.
func (r *run) lastBranch(e *engine) site {
	for _, s := range slices.Backward(r.steps) {
		if s.kind != entered || len(s.block.Preds) == 0 {
			continue
		}
		test := s.block.Preds[len(s.block.Preds)-1]
		if at := (site{test.Instrs[len(test.Instrs)-1]}); len(test.Succs) == 2 && e.isHere(at) && strings.HasPrefix(s.block.Comment, "if.") {
			return at
		}
	}
	return nil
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
		return ok && isText && index == own && u.path == f.unit.path && u.kind != f.unit.kind
	})
}
