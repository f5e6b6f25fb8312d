package witness

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// position returns the innermost place in a site that is in the package under analysis.
func (e *engine) position(at site) token.Pos {
	for i, instr := range at {
		if pos := positionOf(instr); e.isHere(at[i:]) && pos.IsValid() {
			return pos
		}
	}
	return token.NoPos
}

func (e *engine) isHere(at site) bool { return len(at) > 0 && at[0].Parent().Prog == e.survey.pkg.Prog }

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
