package witness

import (
	"go/constant"
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// hollowLanes returns the lane of a reader whose call comes out with a place for its arguments, and never with them.
// No witness comes out right, so nothing on the way may be in doubt.
func hollowLanes(r *run) []*lane {
	readsItOnce := r.entry.readsStream() && r.fed >= len(r.witness.Events) && r.requests <= 1
	if !readsItOnce || !r.isBeyondDoubt() || r.guessedLate {
		return nil
	}
	if r.cameOut(anyArguments) || r.kept.has(anyArguments) {
		return nil
	}
	for _, u := range slices.Backward(r.units) {
		_, named := u.nameLeaf()
		i := slices.IndexFunc(u.leaves, isBlankArguments)
		if named && i >= 0 && u.sink != stateSink && !u.asks {
			l := newLane(r, u, u.leaves[i])
			l.isHollow = true
			return []*lane{l}
		}
	}
	return nil
}

func isBlankArguments(l leaf) bool {
	return slices.Contains(dialect.ArgsFields, gotype.Fold(l.key())) && (l.node.Text == "" || l.node.Text == "{}")
}

// lastSight returns where markers that never come out were last held or, if
// the code never held them, where it last knew their event by its type.
func (r *run) lastSight(e *engine, lost marks) site {
	if held := r.last(func(s step) bool { return s.isLeaf && s.after.has(lost) && e.isHere(s.site) }); held != nil {
		return held
	}
	event := r.witness.Events[r.arrival(lost)-1]
	for _, s := range slices.Backward(r.steps) {
		if label := caseLabel(s.block); label != "" && strings.Contains(event, `"type":"`+label+`"`) {
			return append(site{s.block.Instrs[0]}, s.site...)
		}
	}
	return nil
}

// caseLabel returns the text to which a value is equal in a block, or "".
func caseLabel(block *ssa.BasicBlock) string {
	if block == nil || len(block.Preds) != 1 || block.Preds[0].Succs[0] != block {
		return ""
	}
	instrs := block.Preds[0].Instrs
	branch, ok := instrs[len(instrs)-1].(*ssa.If)
	if !ok {
		return ""
	}
	if test, ok := branch.Cond.(*ssa.BinOp); ok && test.Op == token.EQL {
		if c, ok := test.Y.(*ssa.Const); ok && c.Value != nil && c.Value.Kind() == constant.String {
			return constant.StringVal(c.Value)
		}
	}
	return ""
}
