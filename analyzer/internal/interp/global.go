package interp

import (
	"go/types"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
)

// An initialiser is the part of a package's start-up that sets one variable.
// Running only that spares a run everything else that the package sets up.
type initialiser struct {
	code     []ssa.Instruction // of the package's own init, in order
	branches bool              // the code cannot be run in a row
	inits    []*ssa.Function   // the declared init functions that mention it
	counted  bool              // some function adds to it
	assigned bool              // some other function stores to it, or takes its address
}

// Init initialises every variable of the root package and calls its init functions, as a program does.
func (m *Machine) Init() {
	for _, member := range m.Root.Members {
		if g, ok := member.(*ssa.Global); ok {
			m.globals[m.globalName(g)] = New(m.Zero(Elem(g.Type())))
		}
	}
	m.interpret(m.Root.Func("init"), nil, nil, nil)
}

// globalName is the same for a variable in the SSA of every package.
func (p *Program) globalName(g *ssa.Global) string {
	if p.globalNames[g] == "" {
		p.globalNames[g] = g.Pkg.Pkg.Path() + "." + g.Name()
	}
	return p.globalNames[g]
}

// global returns the address of a package's variable, which is initialised on first use.
func (m *Machine) global(g *ssa.Global) *Value {
	name := m.globalName(g)
	if cell := m.globals[name]; cell != nil {
		return cell
	}
	variable, _ := g.Object().(*types.Var)
	unknown := &Guess{Type: Elem(g.Type()), Origin: name, Var: variable}
	cell := New(unknown)
	m.globals[name] = cell
	if g.Pkg != m.Root && variable != nil {
		if value := m.library.Var(m, variable); value != nil {
			*cell = value
			return cell
		}
	}
	pkg := m.Package(g.Pkg.Pkg)
	if pkg == nil || pkg.Var(g.Name()) == nil {
		return cell
	}
	start := m.initialiser(pkg.Var(g.Name()))
	if start.branches || start.isSetElsewhere(g) {
		return cell
	}
	*cell = m.Zero(unknown.Type)
	m.Spend(int64(len(start.code)))
	fr := m.enter(pkg.Func("init"), nil)
	for _, instr := range start.code {
		fr.step = new(fr.layout.step(instr))
		fr.execute(instr)
	}
	fr.leave()
	for _, init := range start.inits {
		if !m.started[init] {
			m.started[init] = true
			m.interpret(init, nil, nil, nil)
		}
	}
	return cell
}

// isSetElsewhere reports whether g gets its value from code that a run does not see, as a logger or a setting does.
// A counter, list or struct that has no initialiser starts at zero.
func (i *initialiser) isSetElsewhere(g *ssa.Global) bool {
	if len(i.code) > 0 || len(i.inits) > 0 {
		return false
	}
	switch t := Elem(g.Type()); t.Underlying().(type) {
	case *types.Struct, *types.Slice, *types.Array:
		return false
	default:
		if gotype.IsBasic(t, types.IsNumeric) {
			return g.Object().Exported() && !i.counted
		}
		return i.assigned || g.Object().Exported()
	}
}

func (p *Program) initialiser(g *ssa.Global) *initialiser {
	if p.initialisers[g] == nil {
		p.findInitialisers(g.Pkg)
	}
	return p.initialisers[g]
}

func (p *Program) findInitialisers(pkg *ssa.Package) {
	uses := map[*ssa.Global][]ssa.Instruction{}
	for _, fn := range Functions(pkg) {
		for _, block := range fn.Blocks {
			for _, instr := range block.Instrs {
				for _, operand := range instr.Operands(make([]*ssa.Value, 0, 8)) {
					if g, ok := (*operand).(*ssa.Global); ok {
						uses[g] = append(uses[g], instr)
					}
				}
			}
		}
	}
	order := map[ssa.Instruction]int{}
	for _, block := range pkg.Func("init").Blocks {
		for _, instr := range block.Instrs {
			order[instr] = len(order)
		}
	}
	for _, member := range pkg.Members {
		if g, ok := member.(*ssa.Global); ok {
			start := newInitialiser(g, uses[g])
			slices.SortFunc(start.code, func(a, b ssa.Instruction) int { return order[a] - order[b] })
			p.initialisers[g] = start
		}
	}
}

func newInitialiser(g *ssa.Global, uses []ssa.Instruction) *initialiser {
	start, needed := new(initialiser), map[ssa.Instruction]bool{}
	for _, instr := range uses {
		switch fn := instr.Parent(); {
		case fn == g.Pkg.Func("init"):
			if writesThrough(instr, g) {
				start.need(instr, needed)
			}
		case isDeclaredInit(fn):
			start.inits = append(start.inits, fn)
		default:
			_, onlyReads := instr.(*ssa.UnOp)
			start.assigned = start.assigned || !onlyReads
			start.counted = start.counted || counts(instr, g)
		}
	}
	return start
}

// counts reports whether instr is part of g++, g += n or atomic.AddInt64(&g, n).
func counts(instr ssa.Instruction, g *ssa.Global) bool {
	switch instr := instr.(type) {
	case *ssa.Call:
		callee := instr.Call.StaticCallee()
		return callee != nil && strings.HasPrefix(callee.String(), "sync/atomic.")
	case *ssa.Store:
		if sum, ok := instr.Val.(*ssa.BinOp); ok {
			load, ok := sum.X.(*ssa.UnOp)
			return ok && load.X == g
		}
	}
	return false
}

func isDeclaredInit(fn *ssa.Function) bool {
	return fn.Parent() == nil && fn.Signature.Recv() == nil && fn.Object() != nil && fn.Object().Name() == "init"
}

// need adds instr, what it reads, and what fills the value that it makes.
func (i *initialiser) need(instr ssa.Instruction, needed map[ssa.Instruction]bool) {
	if needed[instr] {
		return
	}
	needed[instr] = true
	i.code = append(i.code, instr)
	if _, ok := instr.(*ssa.Phi); ok {
		i.branches = true
	}
	for _, operand := range instr.Operands(nil) {
		if source, ok := (*operand).(ssa.Instruction); ok {
			i.need(source, needed)
		}
	}
	if v, ok := instr.(ssa.Value); ok {
		for _, user := range *v.Referrers() {
			if writesThrough(user, v) {
				i.need(user, needed)
			}
		}
	}
}

func writesThrough(instr ssa.Instruction, v ssa.Value) bool {
	switch instr := instr.(type) {
	case *ssa.Store:
		return instr.Addr == v
	case *ssa.MapUpdate:
		return instr.Map == v
	case *ssa.FieldAddr:
		return instr.X == v
	case *ssa.IndexAddr:
		return instr.X == v
	}
	return false
}

// Functions returns the functions, methods and function literals of pkg that have a body, in a fixed order.
func Functions(pkg *ssa.Package) (all []*ssa.Function) {
	var add func(*ssa.Function)
	add = func(fn *ssa.Function) {
		if fn != nil && fn.Blocks != nil {
			all = append(all, fn)
			for _, literal := range fn.AnonFuncs {
				add(literal)
			}
		}
	}
	add(pkg.Func("init"))
	for i := 1; pkg.Func("init#"+strconv.Itoa(i)) != nil; i++ {
		add(pkg.Func("init#" + strconv.Itoa(i)))
	}
	for _, name := range pkg.Pkg.Scope().Names() {
		add(pkg.Func(name))
		named, ok := pkg.Pkg.Scope().Lookup(name).Type().(*types.Named)
		if ok && named.Obj().Name() == name && pkg.Type(name) != nil {
			for method := range named.Methods() {
				add(pkg.Prog.FuncValue(method))
			}
		}
	}
	return all
}
