package interp

import (
	"fmt"
	"go/constant"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
)

// A frame is one call in progress.
type frame struct {
	*Machine
	fn     *ssa.Function
	env    typeEnv
	caller *frame
	step   *step

	layout    *layout
	registers []Value

	deferred []func()
	failure  *failure // the panic that it is unwinding for
}

func (m *Machine) enter(fn *ssa.Function, env typeEnv) *frame {
	g := m.schedule.current
	if g.depth >= maxDepth {
		m.end(Exhausted, fmt.Sprintf("calls more than %d deep", maxDepth))
	}
	l := m.layout(fn)
	m.Spend(int64(len(l.slots) / 16))
	g.top = &frame{Machine: m, fn: fn, env: env, caller: g.top, layout: l, registers: make([]Value, len(l.slots))}
	g.depth++
	return g.top
}

func (fr *frame) leave() {
	g := fr.schedule.current
	g.top = fr.caller
	g.depth--
}

// interpret calls a function that has a body.
func (m *Machine) interpret(fn *ssa.Function, env typeEnv, args, free []Value) Value {
	fr := m.enter(fn, env)
	copy(fr.registers, args)
	copy(fr.registers[len(fn.Params):], free)
	var result Value
	if fn.Recover == nil {
		result = fr.run(fn.Blocks[0])
	} else if fr.catch(func() { result = fr.run(fn.Blocks[0]) }) {
		fr.runDeferred()
		result = fr.run(fn.Recover)
	}
	if len(fr.deferred) > 0 {
		m.Refuse("a function whose every defer is in a loop over an iterator") // go/ssa never runs them
	}
	fr.leave()
	m.Notify(Returned, Tuple(args), result)
	return result
}

// catch reports whether body panicked, and if so makes fr the top of the stack again.
func (fr *frame) catch(body func()) (failed bool) {
	g := fr.schedule.current
	depth := g.depth
	defer func() {
		if fr.outcome != nil {
			return
		}
		cause := recover()
		if failure, ok := cause.(*failure); ok {
			fr.failure, failed = failure, true
			g.top, g.depth = fr, depth
		} else if cause != nil {
			fr.conclude(cause)
			unwind(halt{})
		}
	}()
	body()
	return false
}

// runDeferred makes the deferred calls, and goes on panicking unless one recovers.
func (fr *frame) runDeferred() {
	for len(fr.deferred) > 0 {
		last := fr.deferred[len(fr.deferred)-1]
		fr.deferred = fr.deferred[:len(fr.deferred)-1]
		fr.catch(last)
	}
	if failure := fr.failure; failure != nil {
		fr.failure = nil
		unwind(failure)
	}
}

// recover stops the panic of the function that deferred this one.
func (fr *frame) recover() Value {
	deferrer := fr.caller
	for deferrer != nil && deferrer.failure == nil && isWrapper(deferrer.fn) {
		deferrer = deferrer.caller
	}
	if deferrer == nil || deferrer.failure == nil {
		return Iface{}
	}
	value := deferrer.failure.value
	deferrer.failure = nil
	return value
}

func isWrapper(fn *ssa.Function) bool { return fn != nil && fn.Synthetic != "" && fn.Syntax() == nil }

func (fr *frame) run(block *ssa.BasicBlock) Value {
	for {
		fr.Notify(Entered, nil, block)
		fr.Spend(int64(len(block.Instrs)))
		steps := fr.layout.steps(block)
		for i := range steps {
			fr.step = &steps[i]
			switch instr := fr.step.instr.(type) {
			case *ssa.Phi, *ssa.DebugRef:
			case *ssa.Jump:
				block = fr.jump(block, 0)
			case *ssa.If:
				if fr.decide(instr) {
					block = fr.jump(block, 0)
				} else {
					block = fr.jump(block, 1)
				}
			case *ssa.Return:
				return fr.results(instr)
			default:
				fr.execute(instr)
			}
		}
	}
}

func (fr *frame) decide(instr *ssa.If) bool {
	condition := fr.get(instr.Cond)
	if guess, ok := condition.(*Guess); ok {
		fr.Plain(guess)
		return fr.world.Branch(instr, guess)
	}
	return condition.(bool)
}

// jump returns a successor of from, with its φ-nodes set all at once.
func (fr *frame) jump(from *ssa.BasicBlock, successor int) *ssa.BasicBlock {
	to := from.Succs[successor]
	edge := slices.Index(to.Preds, from)
	values := make([]Value, 0, 8)
	steps := fr.layout.steps(to)
	for i := range steps {
		if _, ok := steps[i].instr.(*ssa.Phi); !ok {
			break
		}
		values = append(values, fr.read(&steps[i].operands[edge]))
	}
	for i, v := range values {
		fr.registers[steps[i].result] = v
	}
	return to
}

func (fr *frame) results(instr *ssa.Return) Value {
	switch len(instr.Results) {
	case 0:
		return nil
	case 1:
		return fr.get(instr.Results[0])
	}
	return Tuple(fr.getAll(instr.Results))
}

// get returns an operand of the current instruction.
func (fr *frame) get(v ssa.Value) Value {
	operands := fr.step.operands
	i := 0
	for operands[i].value != v {
		i++
	}
	return fr.read(&operands[i])
}

func (fr *frame) read(o *operand) Value {
	if o.slot >= 0 {
		return fr.registers[o.slot]
	}
	if o.fixed != nil {
		return o.fixed
	}
	var value Value
	switch v := o.value.(type) {
	case *ssa.Global:
		return fr.global(v)
	case *ssa.Function:
		value = fr.function(v)
	case *ssa.Const:
		value = fr.constant(v)
	}
	switch value.(type) {
	case Struct, Array, ByteArray, *Guess: // these may be changed in place
	default:
		if len(fr.env) == 0 {
			o.fixed = value
		}
	}
	return value
}

func (fr *frame) getAll(values []ssa.Value) []Value {
	all := make([]Value, len(values))
	for i, v := range values {
		all[i] = fr.get(v)
	}
	return all
}

func (fr *frame) plain(v ssa.Value) Value { return fr.Plain(fr.get(v)) }

func (fr *frame) typeOf(v ssa.Value) types.Type { return fr.resolve(fr.env, v.Type()) }

// function binds fn to its type arguments: its own if it is an instance, or else those in force here.
func (fr *frame) function(fn *ssa.Function) *Func {
	if fn.Parent() == nil && len(fn.TypeArgs()) > 0 && !isWrapperOfMethod(fn) {
		return &Func{Code: fn, env: fr.resolveAll(fr.env, fn.TypeArgs())}
	}
	return &Func{Code: fn, env: fr.env}
}

func (fr *frame) constant(c *ssa.Const) Value {
	switch t := fr.typeOf(c); {
	case c.Value == nil, gotype.IsBasic(t, types.IsComplex):
		return fr.Zero(t)
	case gotype.IsBasic(t, types.IsBoolean):
		return constant.BoolVal(c.Value)
	case gotype.IsBasic(t, types.IsUnsigned):
		return int64(c.Uint64())
	case gotype.IsBasic(t, types.IsInteger):
		return c.Int64()
	case gotype.IsBasic(t, types.IsFloat):
		return round(c.Float64(), t)
	case !gotype.IsString(t):
		fr.Refuse("a constant of type %s", t)
	case c.Value.Kind() == constant.String:
		return constant.StringVal(c.Value)
	}
	return string(rune(c.Int64()))
}
