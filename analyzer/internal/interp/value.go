// Package interp runs Go code in SSA form without touching the host: no file,
// socket, clock or process. It knows nothing of tool calls.
//
// A [Machine] interprets the functions that have a body, asks a [Library] for a
// model of those that have none, and leaves the rest to its [World]. A run is
// deterministic, and stops at its [Limits].
package interp

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// A Value is a Go value. Its static type says which of these it is:
//
//	bool, string    themselves
//	int64           every integer; an unsigned one keeps its bits
//	float64         both floats
//	*Value, *byte   a pointer; *byte points into a []byte. Nil is (*Value)(nil)
//	Slice, []byte   a slice
//	Array, ByteArray, Struct, *Map, *Chan, *Func, Iface, Tuple
//
// A [*Guess] can stand in for any of them, at any depth. [Machine.Plain] unwraps it.
type Value any

type (
	// A Struct holds a value for each field. Use [Copy] and [Machine.Store] to move one.
	Struct []Value
	// An Array is an array of anything but bytes.
	Array []Value
	// A ByteArray is an array of bytes.
	ByteArray []byte
	// A Slice is a slice of anything but bytes.
	Slice []Value
	// A Tuple is the results of a function that has several.
	Tuple []Value
)

// An Iface is a value of an interface type. The zero Iface is nil.
type Iface struct {
	Type  types.Type // ObjectType if Value is an *Object
	Value Value
}

// ObjectType is the dynamic type of every [Object].
var ObjectType types.Type = types.NewNamed(types.NewTypeName(0, nil, "object", nil), types.NewStruct(nil, nil), nil)

// An Object is what an interface holds when its dynamic type is private to a
// library, as for errors.New, or is not known at all.
type Object struct {
	Name    string
	Methods map[string]Model // Args[0] is the object
	// Open means that it has every method, and that the World answers those not in Methods.
	Open bool
	// State belongs to the model that made the object.
	State Value
}

// Iface returns o in an interface.
func (o *Object) Iface() Iface { return Iface{ObjectType, o} }

// A Func is a function value: code, a model, or neither if only the World knows it.
type Func struct {
	Code  *ssa.Function
	Model Model
	Name  string // of a function with no Code

	free []Value
	env  typeEnv
}

// Copy returns v with no struct or array in common with it.
func Copy(v Value) Value {
	switch v := v.(type) {
	case Struct:
		return Struct(copyAll(v))
	case Array:
		return Array(copyAll(v))
	case ByteArray:
		return slices.Clone(v)
	}
	return v
}

func copyAll(values []Value) []Value {
	copies := make([]Value, len(values))
	for i, v := range values {
		copies[i] = Copy(v)
	}
	return copies
}

// New returns a pointer to a new variable that holds v.
// Unlike new(v), it gives a *Value whatever v's static type.
func New(v Value) *Value {
	cell := new(Value)
	*cell = v
	return cell
}

// IsNil reports whether v, which is no guess, is a nil pointer, slice, map, channel, function or interface.
func IsNil(v Value) bool {
	switch v := v.(type) {
	case *Value:
		return v == nil
	case Slice:
		return v == nil
	case []byte:
		return v == nil
	case *Map:
		return v == nil
	case *Chan:
		return v == nil
	case *Func:
		return v == nil
	case Iface:
		return v.Type == nil
	}
	return false
}

// Zero returns the zero value of t.
func (m *Machine) Zero(t types.Type) Value {
	switch t := t.Underlying().(type) {
	case *types.Basic:
		return m.zeroBasic(t)
	case *types.Pointer:
		return (*Value)(nil)
	case *types.Slice:
		if IsByte(t.Elem()) {
			return []byte(nil)
		}
		return Slice(nil)
	case *types.Array:
		if IsByte(t.Elem()) {
			m.Allocate(t.Len())
			return make(ByteArray, t.Len())
		}
		return Array(m.zeros(t.Elem(), t.Len()))
	case *types.Struct:
		m.Allocate(int64(t.NumFields()) * cellSize)
		fields := make(Struct, t.NumFields())
		for i := range fields {
			fields[i] = m.Zero(t.Field(i).Type())
		}
		return fields
	case *types.Map:
		return (*Map)(nil)
	case *types.Chan:
		return (*Chan)(nil)
	case *types.Signature:
		return (*Func)(nil)
	case *types.Tuple:
		return Results(t, func(v *types.Var) Value { return m.Zero(v.Type()) })
	}
	return Iface{}
}

func (m *Machine) zeroBasic(t *types.Basic) Value {
	switch info := t.Info(); {
	case info&types.IsBoolean != 0:
		return false
	case info&types.IsString != 0:
		return ""
	case info&types.IsInteger != 0:
		return int64(0)
	case info&types.IsFloat != 0:
		return 0.0
	case info&types.IsComplex != 0:
		m.Refuse("complex numbers")
	case t.Kind() == types.Invalid:
		return &Guess{Type: t, Origin: "a missing type", Derived: true}
	}
	return (*Value)(nil)
}

func (m *Machine) zeros(t types.Type, n int64) []Value {
	m.Allocate(min(n, 1<<40) * cellSize)
	values := make([]Value, n)
	for i := range values {
		values[i] = m.Zero(t)
	}
	return values
}

// Results returns what a function with these results returns: nil, one value or a [Tuple].
func Results(results *types.Tuple, value func(*types.Var) Value) Value {
	switch results.Len() {
	case 0:
		return nil
	case 1:
		return value(results.At(0))
	}
	values := make(Tuple, results.Len())
	for i := range values {
		values[i] = value(results.At(i))
	}
	return values
}

// IsByte reports whether slices and arrays of t are held as bytes.
func IsByte(t types.Type) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Kind() == types.Uint8
}
