package interp

import (
	"cmp"
	"go/token"
	"go/types"
	"math"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
)

func (fr *frame) binary(instr *ssa.BinOp) Value {
	x, y := fr.get(instr.X), fr.get(instr.Y)
	switch instr.Op {
	case token.EQL, token.NEQ:
		// Both are named ==, so that a decision on one holds for the other.
		return follow(fr.Equal(x, y) == (instr.Op == token.EQL), "==", x, y)
	case token.SHL, token.SHR:
		if fr.Plain(y).(int64) < 0 && !gotype.IsBasic(fr.typeOf(instr.Y), types.IsUnsigned) {
			fr.Fault("negative shift amount")
		}
	}
	result := fr.Operate(instr.Op, fr.Plain(x), fr.Plain(y), fr.typeOf(instr.X))
	if guess := guessIn(x, y); guess == nil || isText(result) && !guess.Derived {
		return result
	}
	return follow(result, instr.Op.String(), x, y)
}

func isText(v Value) bool {
	_, ok := v.(string)
	return ok
}

// Operate applies an arithmetic or ordering operator to two numbers or strings of type t.
func (m *Machine) Operate(op token.Token, x, y Value, t types.Type) Value {
	switch x := x.(type) {
	case string:
		if op != token.ADD {
			m.Scan(len(x))
			return order(op, x, y.(string))
		}
		m.Allocate(int64(len(x) + len(y.(string))))
		m.Notify(Joined, x, y)
		return x + y.(string)
	case float64:
		if isOrdering(op) {
			return order(op, x, y.(float64))
		}
		return round(arithmetic(op, x, y.(float64)), t)
	}
	a, b := x.(int64), y.(int64)
	if b == 0 && (op == token.QUO || op == token.REM) {
		m.Fault("integer divide by zero")
	}
	if gotype.IsBasic(t, types.IsUnsigned) {
		return integer(op, uint64(a), uint64(b), t)
	}
	return integer(op, a, b, t)
}

func isOrdering(op token.Token) bool { return op.Precedence() == token.LSS.Precedence() }

func order[T cmp.Ordered](op token.Token, x, y T) bool {
	switch op {
	case token.LSS:
		return x < y
	case token.LEQ:
		return x <= y
	case token.GTR:
		return x > y
	}
	return x >= y
}

func arithmetic[T int64 | uint64 | float64](op token.Token, x, y T) T {
	switch op {
	case token.ADD:
		return x + y
	case token.SUB:
		return x - y
	case token.MUL:
		return x * y
	}
	return x / y
}

func integer[T int64 | uint64](op token.Token, x, y T, t types.Type) Value {
	if isOrdering(op) {
		return order(op, x, y)
	}
	switch op {
	case token.REM:
		x %= y
	case token.AND:
		x &= y
	case token.OR:
		x |= y
	case token.XOR:
		x ^= y
	case token.AND_NOT:
		x &^= y
	case token.SHL:
		x <<= uint64(y)
	case token.SHR:
		x >>= uint64(y)
	default:
		x = arithmetic(op, x, y)
	}
	return wrap(int64(x), t)
}

// wrap cuts x to the size of t. int has 64 bits.
func wrap(x int64, t types.Type) int64 {
	switch t.Underlying().(*types.Basic).Kind() {
	case types.Int8:
		return int64(int8(x))
	case types.Int16:
		return int64(int16(x))
	case types.Int32:
		return int64(int32(x))
	case types.Uint8:
		return int64(uint8(x))
	case types.Uint16:
		return int64(uint16(x))
	case types.Uint32:
		return int64(uint32(x))
	}
	return x
}

func round(x float64, t types.Type) float64 {
	if t.Underlying().(*types.Basic).Kind() == types.Float32 {
		return float64(float32(x))
	}
	return x
}

// Convert returns v, of type from, as a value of type to.
func (m *Machine) Convert(v Value, from, to types.Type) Value {
	if types.IsInterface(to) && !types.IsInterface(from) {
		return Iface{types.Default(from), v}
	}
	if from.Underlying() == types.Typ[types.UnsafePointer] || to.Underlying() == types.Typ[types.UnsafePointer] {
		m.Refuse("unsafe pointers")
	}
	if !gotype.IsBasic(from, types.IsNumeric|types.IsString) && !gotype.IsString(to) {
		return v
	}
	converted := m.convertPlain(m.Plain(v), from, to)
	if guess, ok := v.(*Guess); ok {
		return guess.with(converted)
	}
	return converted
}

func (m *Machine) convertPlain(v Value, from, to types.Type) Value {
	switch v := v.(type) {
	case int64:
		return m.convertInteger(v, from, to)
	case float64:
		if gotype.IsBasic(to, types.IsFloat) {
			return round(v, to)
		}
		if v >= 1<<63 && gotype.IsBasic(to, types.IsUnsigned) {
			return wrap(int64(uint64(v)), to)
		}
		return wrap(int64(v), to)
	case string:
		return m.convertString(v, to)
	case []byte:
		m.Allocate(int64(len(v)))
		return string(v)
	}
	var runes []rune
	for _, r := range v.(Slice) {
		runes = append(runes, rune(m.Plain(r).(int64)))
	}
	m.Allocate(int64(len(runes)) * cellSize)
	return string(runes)
}

func (m *Machine) convertInteger(v int64, from, to types.Type) Value {
	switch {
	case gotype.IsBasic(to, types.IsInteger):
		return wrap(v, to)
	case gotype.IsBasic(to, types.IsFloat) && gotype.IsBasic(from, types.IsUnsigned):
		return round(float64(uint64(v)), to)
	case gotype.IsBasic(to, types.IsFloat):
		return round(float64(v), to)
	case !gotype.IsString(to):
		m.Refuse("a conversion to %s", to)
	case v < 0 || v > math.MaxInt32:
		return "\uFFFD"
	}
	return string(rune(v))
}

func (m *Machine) convertString(v string, to types.Type) Value {
	switch {
	case gotype.IsString(to):
		return v
	case IsByte(Elem(to)):
		m.Allocate(int64(len(v)))
		return append(make([]byte, 0, len(v)), v...)
	}
	m.Allocate(int64(len(v)) * cellSize)
	runes := Slice{}
	for _, r := range v {
		runes = append(runes, int64(r))
	}
	return slices.Clip(runes)
}
