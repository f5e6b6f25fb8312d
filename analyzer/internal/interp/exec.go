package interp

import (
	"go/token"
	"go/types"
	"math"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
)

// execute does an instruction that stays in its block.
func (fr *frame) execute(instr ssa.Instruction) {
	switch instr := instr.(type) {
	case *ssa.Call:
		fr.registers[fr.step.result] = fr.call(fr.prepare(instr.Common()))
		for _, load := range fr.step.late {
			fr.registers[load.result] = fr.Load(fr.Plain(fr.read(&load.operands[0])))
		}
	case *ssa.Store:
		address, value := fr.plain(instr.Addr), fr.get(instr.Val)
		if cell, ok := address.(*Value); ok && cell != nil {
			fr.Notify(Stored, *cell, value)
		}
		fr.Store(address, value)
	case *ssa.MapUpdate:
		table, key, value := fr.plain(instr.Map).(*Map), fr.get(instr.Key), fr.get(instr.Value)
		old, _ := fr.Lookup(table, key)
		fr.Notify(Keyed, table, key)
		fr.Notify(Stored, old, value)
		fr.Update(table, key, value)
	case *ssa.Send:
		fr.Send(fr.plain(instr.Chan).(*Chan), fr.get(instr.X))
	case *ssa.Go:
		call := fr.prepare(instr.Common())
		fr.Go(func() { fr.call(call) })
	case *ssa.Defer:
		call, owner := fr.prepare(instr.Common()), fr
		if instr.DeferStack != nil {
			owner = fr.get(instr.DeferStack).(*frame)
		}
		fr.Allocate(4 * cellSize)
		owner.deferred = append(owner.deferred, func() { fr.call(call) })
	case *ssa.RunDefers:
		fr.runDeferred()
	case *ssa.Panic:
		value := fr.plain(instr.X).(Iface)
		if value.Type == nil {
			fr.Fault("panic called with nil argument")
		}
		fr.Panic(value)
	default:
		fr.registers[fr.step.result] = fr.evaluate(instr)
	}
}

func (fr *frame) evaluate(instr ssa.Instruction) Value {
	switch instr := instr.(type) {
	case *ssa.UnOp:
		return fr.unary(instr)
	case *ssa.BinOp:
		return fr.binary(instr)
	case *ssa.Alloc:
		if fr.Allocate(cellSize); fr.step.overwritten || fr.step.shrunk {
			return new(Value)
		}
		return New(fr.Zero(Elem(fr.typeOf(instr))))
	case *ssa.FieldAddr:
		return &fr.Fields(fr.get(instr.X))[instr.Field]
	case *ssa.Field:
		field := fr.plain(instr.X).(Struct)[instr.Field]
		fr.Notify(Loaded, nil, field)
		return field
	case *ssa.Extract:
		return fr.get(instr.Tuple).(Tuple)[instr.Index]
	case *ssa.IndexAddr:
		return fr.elementAddress(instr)
	case *ssa.Index:
		return fr.element(instr)
	case *ssa.Lookup:
		return fr.lookup(instr)
	case *ssa.Slice:
		return fr.slice(instr)
	case *ssa.Range:
		return fr.beginRange(instr)
	case *ssa.Next:
		return fr.get(instr.Iter).(*cursor).next()
	case *ssa.Select:
		return fr.selectCase(instr)
	case *ssa.TypeAssert:
		return fr.assert(instr)
	case *ssa.MakeInterface:
		return fr.Convert(fr.get(instr.X), fr.typeOf(instr.X), fr.typeOf(instr))
	case *ssa.ChangeInterface:
		return fr.get(instr.X)
	case *ssa.ChangeType:
		return fr.Convert(fr.get(instr.X), fr.typeOf(instr.X), fr.typeOf(instr))
	case *ssa.Convert:
		return fr.Convert(fr.get(instr.X), fr.typeOf(instr.X), fr.typeOf(instr))
	case *ssa.MultiConvert:
		return fr.Convert(fr.get(instr.X), fr.typeOf(instr.X), fr.typeOf(instr))
	case *ssa.SliceToArrayPointer:
		return fr.arrayPointer(instr)
	case *ssa.MakeClosure:
		closure := fr.function(instr.Fn.(*ssa.Function))
		closure.free = fr.getAll(instr.Bindings)
		return closure
	case *ssa.MakeMap:
		return new(Map)
	case *ssa.MakeChan:
		size := fr.plain(instr.Size).(int64)
		if size < 0 {
			fr.Fault("makechan: size out of range")
		}
		if size > math.MaxInt32 {
			fr.Allocate(size)
		}
		return &Chan{Elem: Elem(fr.typeOf(instr)), Capacity: int(size)}
	case *ssa.MakeSlice:
		return fr.makeSlice(instr)
	}
	fr.Refuse("the instruction %T", instr)
	return nil
}

func (fr *frame) unary(instr *ssa.UnOp) Value {
	operand := fr.get(instr.X)
	switch instr.Op {
	case token.MUL:
		if _, isArray := instr.Type().Underlying().(*types.Array); isArray && IsNil(fr.Plain(operand)) {
			fr.Refuse("a nil pointer to an array") // go/ssa follows it for len and range, and Go does not
		}
		value := fr.Load(fr.Plain(operand))
		fr.Notify(Loaded, nil, value)
		return value
	case token.ARROW:
		value, ok := fr.Receive(fr.Plain(operand).(*Chan))
		if instr.CommaOk {
			return Tuple{value, ok}
		}
		return value
	}
	var result Value
	switch x := fr.Plain(operand).(type) {
	case bool:
		result = !x
	case float64:
		result = -x
	case int64:
		if result = wrap(-x, fr.typeOf(instr)); instr.Op == token.XOR {
			result = wrap(^x, fr.typeOf(instr))
		}
	}
	if guess, ok := operand.(*Guess); ok {
		return guess.with(result)
	}
	return result
}

func (fr *frame) assert(instr *ssa.TypeAssert) Value {
	operand, want := fr.get(instr.X), fr.resolve(fr.env, instr.AssertedType)
	held := fr.Plain(operand).(Iface)
	value, ok := fr.Assert(held, want)
	object, _ := held.Value.(*Object)
	isUnknown := object != nil && object.Open
	if isUnknown && instr.CommaOk && addsPrivateMethod(want, instr.X.Type()) {
		return Tuple{fr.Zero(want), false}
	}
	if isUnknown && !types.IsInterface(want) {
		// Nothing says what an unknown interface holds.
		guess, guessed := operand.(*Guess)
		if !guessed {
			guess = &Guess{Origin: object.Name}
		}
		inner := guess.part(want, ".("+fr.typeName(want)+")")
		if instr.CommaOk {
			return Tuple{inner, inner.part(types.Typ[types.Bool], " holds").with(false)}
		}
		return inner
	}
	if instr.CommaOk {
		return Tuple{value, ok}
	}
	if !ok {
		fr.Fault("interface conversion: the value is not %s", want)
	}
	return value
}

// addsPrivateMethod reports whether want is an interface with a method that no other package's type can add to have's.
func addsPrivateMethod(want, have types.Type) bool {
	iface := gotype.As[*types.Interface](want)
	return iface != nil && slices.ContainsFunc(slices.Collect(iface.Methods()), func(method *types.Func) bool {
		found, _, _ := types.LookupFieldOrMethod(have, false, method.Pkg(), method.Name())
		return !method.Exported() && found == nil
	})
}

// Assert returns held.(want), or the zero value and false.
func (m *Machine) Assert(held Iface, want types.Type) (Value, bool) {
	iface, toInterface := want.Underlying().(*types.Interface)
	switch {
	case held.Type == nil:
	case toInterface && m.Implements(held, iface):
		return held, true
	case !toInterface && m.Identical(held.Type, want):
		return held.Value, true
	}
	return m.Zero(want), false
}
