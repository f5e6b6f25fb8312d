package interp

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"sort"

	"golang.org/x/tools/go/ssa"
)

// A layout is what every call of a function shares: where its values live, and its blocks made ready to run.
type layout struct {
	slots      map[ssa.Value]int
	blocks     [][]step // by index; nil until a run first enters it
	statements []ast.Node
}

// A step is an instruction whose operands have been looked up.
type step struct {
	instr    ssa.Instruction
	result   int // the register
	operands []operand
	// late holds the loads to make again after this call. The compiler reads variables after the calls
	// of their statement, as code such as this expects, but go/ssa reads them in order:
	//
	//	return v, json.Unmarshal(data, &v)
	late []*step
	// overwritten marks a new variable whose first use is an assignment to all of it, so that it needs no zero.
	overwritten bool
	// shrunk marks the two instructions that make a large buffer which only a Scanner sees.
	shrunk bool
}

type operand struct {
	value ssa.Value
	slot  int   // -1 for a constant, a global or a function
	fixed Value // what one of those gave, if it is the same in every run
}

func (p *Program) layout(fn *ssa.Function) *layout {
	if l := p.layouts[fn]; l != nil {
		return l
	}
	l := &layout{slots: map[ssa.Value]int{}, blocks: make([][]step, len(fn.Blocks))}
	for _, param := range fn.Params {
		l.slots[param] = len(l.slots)
	}
	for _, free := range fn.FreeVars {
		l.slots[free] = len(l.slots)
	}
	for _, block := range fn.Blocks {
		for _, instr := range block.Instrs {
			if v, ok := instr.(ssa.Value); ok {
				l.slots[v] = len(l.slots)
			}
		}
	}
	if fn.Syntax() != nil {
		l.statements = simpleStatements(fn.Syntax())
	}
	p.layouts[fn] = l
	return l
}

// simpleStatements returns, in order, the statements of a function that hold several operands but no block.
func simpleStatements(function ast.Node) (all []ast.Node) {
	ast.Inspect(function, func(node ast.Node) bool {
		switch node.(type) {
		case *ast.ReturnStmt, *ast.AssignStmt, *ast.ExprStmt, *ast.SendStmt, *ast.ValueSpec:
			all = append(all, node)
			return false
		}
		return true
	})
	return all
}

func (l *layout) steps(block *ssa.BasicBlock) []step {
	if l.blocks[block.Index] == nil {
		steps := make([]step, len(block.Instrs))
		for i, instr := range block.Instrs {
			steps[i] = l.step(instr)
		}
		l.findLateLoads(steps)
		findOverwritten(steps)
		findScannerBuffers(steps)
		l.blocks[block.Index] = steps
	}
	return l.blocks[block.Index]
}

func (l *layout) step(instr ssa.Instruction) step {
	s := step{instr: instr}
	if v, ok := instr.(ssa.Value); ok {
		s.result = l.slots[v]
	}
	values := instr.Operands(make([]*ssa.Value, 0, 4))
	s.operands = make([]operand, len(values))
	for i, v := range values {
		slot, ok := l.slots[*v]
		if !ok {
			slot = -1
		}
		s.operands[i] = operand{value: *v, slot: slot}
	}
	return s
}

func (l *layout) findLateLoads(steps []step) {
	var unused []*step // the loads of one statement that nothing has read yet
	var statement ast.Node
	for i := range steps {
		s := &steps[i]
		unused = slices.DeleteFunc(unused, s.reads)
		load, isLoad := s.instr.(*ssa.UnOp)
		_, isCall := s.instr.(*ssa.Call)
		if isLoad = isLoad && load.Op == token.MUL; !isLoad && !isCall {
			continue
		}
		current := l.statementAt(s.instr.Pos())
		if current == nil {
			continue
		}
		if current != statement {
			statement, unused = current, nil
		}
		if isLoad {
			unused = append(unused, s)
		} else {
			s.late = slices.Clone(unused)
		}
	}
}

// findOverwritten looks only at the next instruction, since one in between could panic and leave the variable unset.
func findOverwritten(steps []step) {
	for i := range len(steps) - 1 {
		variable, isNew := steps[i].instr.(*ssa.Alloc)
		next := steps[i+1].instr
		if _, ok := next.(*ssa.Extract); ok {
			next = steps[i+2].instr
		}
		if store, ok := next.(*ssa.Store); ok && isNew && store.Addr == variable {
			steps[i].overwritten = true
		}
	}
}

const scannerBuffer = 64 << 10

// findScannerBuffers spares each run megabytes that it would never fill. The Scanner grows a smaller buffer if it must.
//
//	scanner.Buffer(make([]byte, 10<<20), 10<<20)
func findScannerBuffers(steps []step) {
	for i := 1; i < len(steps); i++ {
		buffer, ok := steps[i].instr.(*ssa.Slice)
		if !ok {
			continue
		}
		array, ok := steps[i-1].instr.(*ssa.Alloc)
		if !ok || buffer.X != array || array.Comment != "makeslice" {
			continue
		}
		size := Elem(array.Type()).Underlying().(*types.Array).Len()
		if size > scannerBuffer && size <= scannerLimit(*buffer.Referrers()) {
			steps[i-1].shrunk, steps[i].shrunk = true, true
		}
	}
}

// scannerLimit returns the constant limit of the call of Scanner.Buffer that is the only use, or 0.
func scannerLimit(uses []ssa.Instruction) int64 {
	if len(uses) != 1 {
		return 0
	}
	call, ok := uses[0].(*ssa.Call)
	if !ok || call.Call.Value.String() != "(*bufio.Scanner).Buffer" {
		return 0
	}
	if limit, ok := call.Call.Args[2].(*ssa.Const); ok {
		return limit.Int64()
	}
	return 0
}

func (s *step) reads(other *step) bool {
	return slices.ContainsFunc(s.operands, func(o operand) bool { return o.slot == other.result })
}

func (l *layout) statementAt(pos token.Pos) ast.Node {
	i := sort.Search(len(l.statements), func(i int) bool { return l.statements[i].End() > pos })
	if i < len(l.statements) && l.statements[i].Pos() <= pos {
		return l.statements[i]
	}
	return nil
}
