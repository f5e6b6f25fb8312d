package witness

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
)

// stalls reports whether an agent has the calls, and does not go on to answer them. That it goes on
// because of a call is known from the simplest run: it asked once more, and then had its answer.
//
//	if reply.StopReason != ToolUse { return reply }
func (x *examined) stalls(t *trial) bool {
	goesOn := x.entry.readsStream() && x.base.requests == 2 && x.base.sendsCallBack()
	stops := t.requests == 1 && t.outcome.Ending == interp.Finished && !t.failed
	hasCalls := t.fault == nil || t.fault.symptom == missing && t.cameOut(t.fault.marks&anyArguments)
	return goesOn && stops && hasCalls
}

// sendsCallBack reports whether a call's name went into a request just before the second reply began.
func (r *run) sendsCallBack() bool {
	return slices.ContainsFunc(r.outputs, func(o *output) bool {
		return o.isRequest && o.fed == r.fedBeforeNext && marksIn(o.node).has(anyName)
	})
}

// stallSite returns where a run left the way by which the simplest came to ask again: the last
// test of a reason that went otherwise or, if the code only reads a flag, what the last such branch led to.
func (e *engine) stallSite(x *examined, r *run) site {
	guide := e.execute(x.plan, x.base.witness, traced)
	went := map[*ssa.BasicBlock]bool{}
	for _, s := range guide.steps[:guide.stepsBeforeNext] {
		went[s.block] = true
	}
	var test, turn site
	for _, s := range r.steps {
		if s.kind != entered || went[s.block] {
			continue
		}
		for _, from := range s.block.Preds {
			branch, isBranch := from.Instrs[len(from.Instrs)-1].(*ssa.If)
			switch {
			case !isBranch || !went[from] || !r.blocks[from]:
			case testsReason(branch):
				test = append(site{branch}, s.site...)
			default:
				turn = append(site{s.block.Instrs[len(s.block.Instrs)-1]}, s.site...)
			}
		}
	}
	if e.isHere(test) {
		return test
	}
	return turn
}

// testsReason reports whether a branch compares something with a word, or with a constant of a named type.
func testsReason(branch *ssa.If) bool {
	test, ok := branch.Cond.(*ssa.BinOp)
	if !ok {
		return false
	}
	c, ok := test.Y.(*ssa.Const)
	return ok && c.Value != nil && (gotype.IsString(c.Type()) || gotype.Declaration(c.Type()) != nil)
}
