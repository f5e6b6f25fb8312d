package witness

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
)

// maxSkips bounds the functions that one plan leaves out.
const maxSkips = 4

// pastSetUp returns a plan for a run that came to grief before its first event. It gives the request a message or else
// leaves out the helper that failed, such as one that loads a token. That is then as another package's under go vet.
func (e *engine) pastSetUp(r *run) (p plan, ok bool) {
	if r.fed > 0 || len(r.skips) == maxSkips {
		return p, false
	}
	if r.hadNoMessages && (r.outcome.Ending == interp.Panicked || len(r.gaveUp) > 0) {
		p = r.plan
		p.greets = true
		return p, true
	}
	for _, fn := range r.culprits() {
		if declared, ok := fn.Object().(*types.Func); ok && e.isSetUp(fn, r.entry) {
			p = r.plan
			p.skips = append(slices.Clip(p.skips), declared.Origin().FullName())
			return p, !slices.Contains(r.skips, declared.Origin().FullName())
		}
	}
	return p, false
}

// isSkipped reports whether the plan leaves out a call. Once a helper is
// given part of a tool call, it is no mere set-up.
func (w *world) isSkipped(name string, args []interp.Value) bool {
	return slices.Contains(w.skips, name) && (w.fed == 0 || !deepMarks(interp.Tuple(args)).has(anyCall))
}

// culprits returns the functions in which a run broke off, or for whose results it gave up. The outermost come first.
func (r *run) culprits() (functions []*ssa.Function) {
	if r.outcome.Ending != interp.Finished {
		for _, instr := range slices.Backward(r.outcome.Stack) {
			functions = append(functions, instr.Parent())
		}
		return functions
	}
	for _, block := range slices.Backward(r.gaveUp) {
		if fn := resultOf(testBefore(block).Cond, 0); fn != nil {
			functions = append(functions, fn)
		}
	}
	return functions
}

// givesUp reports whether a block is the branch of a test that returns with an error, or because of one.
//
//	if len(messages) == 0 { return nil, errors.New("no messages") }
func givesUp(block *ssa.BasicBlock) bool {
	_, returns := block.Instrs[len(block.Instrs)-1].(*ssa.Return)
	if !returns || len(block.Preds) != 1 || len(block.Preds[0].Succs) != 2 {
		return false
	}
	if test, ok := testBefore(block).Cond.(*ssa.BinOp); ok && gotype.IsError(test.X.Type()) {
		return (test.Op == token.NEQ) == (block == block.Preds[0].Succs[0])
	}
	return fails(block)
}

func testBefore(block *ssa.BasicBlock) *ssa.If {
	return block.Preds[0].Instrs[len(block.Preds[0].Instrs)-1].(*ssa.If)
}

// resultOf returns the function whose result a condition tests, or nil.
func resultOf(v ssa.Value, depth int) *ssa.Function {
	instr, ok := v.(ssa.Instruction)
	if !ok || depth > 3 {
		return nil
	}
	if fn := callee(instr); fn != nil {
		return fn
	}
	for _, operand := range instr.Operands(nil) {
		if fn := resultOf(*operand, depth+1); fn != nil {
			return fn
		}
	}
	return nil
}

// isSetUp reports whether a function has no part in reading an entry's input, nor in the state that is kept on it.
func (e *engine) isSetUp(fn *ssa.Function, of *entry) bool {
	if fn.Pkg != e.survey.pkg {
		return !isConstructor(fn) && e.program.Code(fn.Object().(*types.Func)) != nil
	}
	reach := e.survey.reach(fn)
	if fn == of.fn || isConstructor(fn) || of.isSpokenIn(reach.words) {
		return false
	}
	for _, writers := range e.survey.writers {
		isReset := slices.ContainsFunc(writers, func(writer *ssa.Function) bool { return reach.functions[writer] })
		if isReset && slices.ContainsFunc(writers, func(writer *ssa.Function) bool {
			return of.reaches(writer) && !reach.functions[writer]
		}) {
			return false
		}
	}
	return true
}
