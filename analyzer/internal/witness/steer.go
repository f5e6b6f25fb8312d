package witness

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
)

// maxSpins is how often a guess may send a loop round before it lets go.
const maxSpins = 200

// Branch implements [interp.World]. Each guess is decided once in a run, so that two tests of it agree.
func (w *world) Branch(at *ssa.If, condition *interp.Guess) bool {
	value := condition.Value.(bool)
	if condition.Derived {
		w.doubts[at] = condition.Origin
	}
	w.guessedLate = w.guessedLate || w.touched && w.spins[at] == 0 && !guardsNil(at)
	if w.fed > 0 || !onlySets(at) {
		w.weighty[condition.Origin] = true
	}
	if w.fed > 0 && !slices.Contains(w.streamGuesses, condition.Origin) {
		w.streamGuesses = append(w.streamGuesses, condition.Origin)
	}
	against, known := w.decided[condition.Origin]
	if !known {
		against = w.prefersOther(at, value) != slices.Contains(w.flips, condition.Origin)
		w.decided[condition.Origin] = against
		w.guesses = append(w.guesses, condition.Origin)
	}
	if w.spins[at]++; w.spins[at] > maxSpins {
		w.spins[at], w.doubts[at], against = 0, condition.Origin, !against
	}
	return value != against
}

// onlySets reports whether a branch only picks a value for a field, or goes round a list that is made up.
//
//	if options.Temperature > 0 { request.Temperature = options.Temperature }
func onlySets(at *ssa.If) bool {
	then, otherwise := at.Block().Succs[0], at.Block().Succs[1]
	if strings.HasPrefix(at.Block().Comment, rangeBlock) {
		return true
	}
	rejoins := len(then.Succs) == 1 && then.Succs[0] == otherwise
	return rejoins && !slices.ContainsFunc(then.Instrs, func(instr ssa.Instruction) bool {
		_, calls := instr.(ssa.CallInstruction)
		return calls
	})
}

// prefersOther reports whether the default would miss the stream code, or fail, where the other branch would not.
func (w *world) prefersOther(at *ssa.If, value bool) bool {
	usual, other := at.Block().Succs[0], at.Block().Succs[1]
	if !value {
		usual, other = other, usual
	}
	if (w.fed == 0 || w.entry.isHandler()) && w.spins[at] == 0 {
		if leads := w.leading(at.Parent()); leads[usual] != leads[other] && !fails(other) {
			return leads[other]
		}
	}
	return fails(usual) && !fails(other)
}

type leadKey struct {
	fn    *ssa.Function
	words vocabulary
}

// leading returns the blocks of fn from which code about the input can be reached.
func (w *world) leading(fn *ssa.Function) map[*ssa.BasicBlock]bool {
	key := leadKey{fn, anyOf(w.entry.sought())}
	if leads, ok := w.leads[key]; ok || fn.Pkg != w.survey.pkg {
		return leads
	}
	leads := map[*ssa.BasicBlock]bool{}
	var work []*ssa.BasicBlock
	for _, block := range fn.Blocks {
		var t traits
		w.survey.addBlock(&t, block)
		speaks := func(callee *ssa.Function) bool { return w.survey.reach(callee).words&key.words != 0 }
		if t.words&key.words != 0 || slices.ContainsFunc(t.calls, speaks) {
			work = append(work, block)
		}
	}
	for ; len(work) > 0; work = work[1:] {
		if block := work[0]; !leads[block] {
			leads[block], work = true, append(work, block.Preds...)
		}
	}
	w.leads[key] = leads
	return leads
}

// fails reports whether a block gives up: it panics, or returns with an error that it made.
func fails(block *ssa.BasicBlock) bool {
	madeError := false
	for _, instr := range block.Instrs {
		switch instr := instr.(type) {
		case *ssa.Panic:
			return true
		case *ssa.Call:
			callee := instr.Common().StaticCallee()
			madeError = madeError || callee != nil && gotype.IsError(instr.Type()) && callee.Pkg != block.Parent().Pkg
		case *ssa.MakeInterface:
			madeError = madeError || gotype.IsError(instr.Type())
		case *ssa.UnOp:
			_, isGlobal := instr.X.(*ssa.Global)
			madeError = madeError || isGlobal && gotype.IsError(instr.Type())
		case *ssa.Return:
			return madeError || returnsErrorValue(instr)
		}
	}
	return false
}

// returnsErrorValue matches a return of nothing but an error that may be set.
//
//	return nil, newAPIError(status)
func returnsErrorValue(instr *ssa.Return) bool {
	last := len(instr.Results) - 1
	if last < 1 || isConstant(instr.Results[last]) {
		return false
	}
	t := instr.Results[last].Type()
	isFailure := gotype.IsError(t) || !types.IsInterface(t) && methodOf(t, errorMethod) != nil
	return isFailure && !slices.ContainsFunc(instr.Results[:last], func(v ssa.Value) bool { return !isConstant(v) })
}

func isConstant(v ssa.Value) bool {
	_, ok := v.(*ssa.Const)
	return ok
}

// guardsNil reports whether a branch only asks if something is there, such as a callback.
func guardsNil(at *ssa.If) bool {
	test, ok := at.Cond.(*ssa.BinOp)
	if !ok {
		return false
	}
	c, ok := test.Y.(*ssa.Const)
	return ok && c.IsNil()
}
