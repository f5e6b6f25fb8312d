package jsonmodel

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
)

// An Encoder writes values as json.Marshal does.
type Encoder struct {
	*interp.Machine
	// KeepHTML leaves <, > and & as they are.
	KeepHTML bool
	// ByFields passes over the outermost value's own MarshalJSON.
	ByFields bool
	// Instead, if set, may give the JSON of a value, where a library does not use encoding/json.
	Instead func(v interp.Value, t types.Type) (text string, ok, handled bool)
	// Unknown names a MarshalJSON that has neither a body nor a model, if one was met. Its value was written as null.
	Unknown string

	shapes *shapes
	out    bytes.Buffer
	depth  int
}

// A MarshalerError is a json.MarshalerError.
type MarshalerError struct {
	Prefix string
	Err    error
}

func (e *MarshalerError) Error() string { return e.Prefix + e.Err.Error() }

// A place is a value and its type. Only one that is addressable has the methods of its pointer.
type place struct {
	t           types.Type
	cell        *interp.Value
	addressable bool
}

// Marshal returns the JSON of v, whose type is t.
func (e *Encoder) Marshal(v interp.Value, t types.Type) (string, error) {
	e.shapes = shapesOf(e.Machine)
	e.out.Reset()
	encode := e.value
	if e.ByFields {
		encode = e.byKind
	}
	err := encode(place{t, &v, e.ByFields})
	return e.out.String(), err
}

func (e *Encoder) write(text string) {
	e.Allocate(int64(len(text)))
	e.out.WriteString(text)
}

// host writes a value by the real encoder.
func (e *Encoder) host(v any) error {
	start := e.out.Len()
	encoder := json.NewEncoder(&e.out)
	encoder.SetEscapeHTML(!e.KeepHTML)
	if err := encoder.Encode(v); err != nil {
		return err
	}
	e.out.Truncate(e.out.Len() - 1)
	e.Allocate(int64(e.out.Len() - start))
	return nil
}

func (e *Encoder) text(text string) error {
	e.Scan(len(text))
	if strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' || strings.ContainsRune(`"\<>&`, r) }) {
		return e.host(text)
	}
	e.write(`"` + text + `"`)
	return nil
}

// receiver returns the place as something that has method, if it is.
func (e *Encoder) receiver(p place, method *types.Func) (interp.Iface, bool) {
	switch {
	case method == nil, types.IsInterface(p.t):
		return interp.Iface{}, false
	case p.addressable:
		return interp.Iface{Type: e.shapes.of(e.Machine, p.t).pointer, Value: p.cell}, true
	}
	return interp.Iface{Type: p.t, Value: *p.cell}, e.Method(p.t, method.Name()) != nil
}

func (e *Encoder) value(p place) error {
	if e.Instead != nil {
		if text, ok, handled := e.Instead(*p.cell, p.t); ok {
			e.write(text)
			return nil
		} else if handled {
			return fmt.Errorf("json: unsupported type: %s", spell(p.t))
		}
	}
	s := e.shapes.of(e.Machine, p.t)
	if s.name == rawMessage {
		return e.raw(p)
	}
	for _, method := range [...]*types.Func{s.marshalJSON, s.marshalText} {
		if receiver, ok := e.receiver(p, method); ok {
			return e.byMethod(p, receiver, method)
		}
	}
	return e.byKind(p)
}

func (e *Encoder) raw(p place) error {
	data := Settled(e.Machine, *p.cell, p.t).([]byte)
	_, guessed := (*p.cell).(*interp.Guess)
	if data == nil || guessed && !json.Valid(data) {
		e.write("null")
		return nil
	}
	return blame(e.compact(data), "MarshalJSON", p.t)
}

func (e *Encoder) compact(data []byte) error {
	e.Scan(4 * len(data))
	if !json.Valid(data) {
		return json.Compact(new(bytes.Buffer), data)
	}
	return e.host(json.RawMessage(data))
}

func blame(err error, method string, t types.Type) error {
	if err == nil {
		return nil
	}
	return &MarshalerError{fmt.Sprintf("json: error calling %s for type %s: ", method, spell(t)), err}
}

func (e *Encoder) byMethod(p place, receiver interp.Iface, method *types.Func) error {
	known := e.Knows(method) || types.IsInterface(method.Signature().Recv().Type())
	if open := IsOpen(*p.cell); open || !known {
		if !open {
			e.Unknown = method.FullName()
		}
		e.write("null")
		return nil
	}
	results := e.Invoke(receiver, method.Name()).(interp.Tuple)
	err := Raise(e.Machine, results[1])
	if guess, ok := results[0].(*interp.Guess); ok && guess.Derived {
		e.Unknown = guess.Origin
	}
	switch {
	case err != nil:
	case method.Name() == "MarshalText":
		err = e.text(e.Text(results[0]))
	default:
		err = e.compact(e.Plain(results[0]).([]byte))
	}
	return blame(err, method.Name(), p.t)
}

func (e *Encoder) byKind(p place) error {
	e.Spend(1)
	if e.depth++; e.depth > maxDepth {
		e.Refuse("JSON more than %d deep", maxDepth)
	}
	defer func() { e.depth-- }()
	switch p.t.Underlying().(type) {
	case *types.Chan, *types.Signature:
		return fmt.Errorf("json: unsupported type: %s", spell(p.t))
	}
	v := Settled(e.Machine, *p.cell, p.t)
	if interp.IsNil(v) {
		e.write("null")
		return nil
	}
	switch v := v.(type) {
	case interp.Iface:
		return e.held(v)
	case *interp.Value:
		return e.value(place{interp.Elem(p.t), v, true})
	case *byte:
		return e.host(*v)
	case interp.Struct:
		return e.object(p)
	case *interp.Map:
		return e.entries(v, p.t.Underlying().(*types.Map))
	case interp.Slice:
		return e.array(v, interp.Elem(p.t), true)
	case interp.Array:
		return e.array(v, interp.Elem(p.t), p.addressable)
	case interp.ByteArray:
		e.write(strings.ReplaceAll(fmt.Sprintf("%d", []byte(v)), " ", ","))
		return nil
	}
	return e.scalar(v, p.t)
}

// held writes what an interface holds. An object has no fields that encoding/json could see.
func (e *Encoder) held(v interp.Iface) error {
	object, ok := v.Value.(*interp.Object)
	switch {
	case !ok || v.Type != interp.ObjectType:
		return e.value(place{v.Type, &v.Value, false})
	case object.Methods["MarshalJSON"] != nil:
		results := e.Invoke(v, "MarshalJSON").(interp.Tuple)
		if err := Raise(e.Machine, results[1]); err != nil {
			return err
		}
		return e.compact(e.Plain(results[0]).([]byte))
	case object.Open:
		e.write("null")
	default:
		e.write("{}")
	}
	return nil
}

func (e *Encoder) scalar(v interp.Value, t types.Type) error {
	switch v := v.(type) {
	case string:
		if interp.FullName(t) == number {
			return e.host(json.Number(v))
		}
		return e.text(v)
	case int64:
		e.write(digits(v, t))
		return nil
	case float64:
		if bits(t) == 32 {
			return e.host(float32(v))
		}
	}
	return e.host(v)
}

func digits(n int64, t types.Type) string {
	if gotype.IsBasic(t, types.IsUnsigned) {
		return strconv.FormatUint(uint64(n), 10)
	}
	return strconv.FormatInt(n, 10)
}

func (e *Encoder) array(elements []interp.Value, elem types.Type, addressable bool) error {
	e.write("[")
	for i := range elements {
		if i > 0 {
			e.write(",")
		}
		if err := e.value(place{elem, &elements[i], addressable}); err != nil {
			return err
		}
	}
	e.write("]")
	return nil
}

func (e *Encoder) key(name string, first bool) error {
	if !first {
		e.write(",")
	}
	err := e.text(name)
	e.write(":")
	return err
}

func (e *Encoder) entries(table *interp.Map, t *types.Map) error {
	type entry struct {
		name  string
		value interp.Value
	}
	toText := e.Method(t.Key(), "MarshalText") != nil && !gotype.IsString(t.Key())
	if !toText && !gotype.IsBasic(t.Key(), types.IsString|types.IsInteger) {
		return fmt.Errorf("json: unsupported type: %s", spell(t))
	}
	var entries []entry
	for key, value := range table.All() {
		if toText {
			results := e.Invoke(e.Box(t.Key(), key), "MarshalText").(interp.Tuple)
			if err := Raise(e.Machine, results[1]); err != nil {
				return err
			}
			key = results[0]
		} else if n, ok := e.Plain(key).(int64); ok {
			key = digits(n, t.Key())
		}
		entries = append(entries, entry{e.Text(key), value})
	}
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Compare(a.name, b.name) })
	e.write("{")
	for i, entry := range entries {
		if err := cmp.Or(e.key(entry.name, i == 0), e.value(place{t.Elem(), &entry.value, false})); err != nil {
			return err
		}
	}
	e.write("}")
	return nil
}

func (e *Encoder) object(p place) error {
	e.write("{")
	fields, first := e.shapes.of(e.Machine, p.t).fields, true
	for i := range fields {
		f := &fields[i]
		member, ok := e.member(p, f.Path)
		if !ok || f.omitEmpty && e.isEmpty(member) || f.omitZero && e.isZero(member) {
			continue
		}
		if err := cmp.Or(e.key(f.Name, first), e.field(member, f.quoted)); err != nil {
			return err
		}
		first = false
	}
	e.write("}")
	return nil
}

func (e *Encoder) field(p place, quoted bool) error {
	start := e.out.Len()
	if err := e.value(p); err != nil || !quoted {
		return err
	}
	s := e.shapes.of(e.Machine, gotype.Pointee(p.t))
	text := string(e.out.Bytes()[start:])
	if text == "null" || s.marshalJSON != nil || s.marshalText != nil {
		return nil
	}
	e.out.Truncate(start)
	return e.text(text)
}

// member follows a path of fields. It fails at an embedded pointer that is nil.
func (e *Encoder) member(p place, path []int) (place, bool) {
	for _, i := range path {
		if isPointer(p.t) {
			if p = (place{interp.Elem(p.t), Settled(e.Machine, *p.cell, p.t).(*interp.Value), true}); p.cell == nil {
				return p, false
			}
		}
		p.t, p.cell = p.t.Underlying().(*types.Struct).Field(i).Type(), &e.Plain(*p.cell).(interp.Struct)[i]
	}
	return p, true
}

func (e *Encoder) isEmpty(p place) bool {
	switch p.t.Underlying().(type) {
	case *types.Struct, *types.Chan, *types.Signature:
		return false
	case *types.Slice, *types.Map, *types.Array:
		return e.Len(Settled(e.Machine, *p.cell, p.t)) == 0
	}
	return IsZero(e.Machine, *p.cell, p.t)
}

func (e *Encoder) isZero(p place) bool {
	if IsOpen(*p.cell) || interp.IsNil(e.Plain(*p.cell)) && (isPointer(p.t) || types.IsInterface(p.t)) {
		return IsZero(e.Machine, *p.cell, p.t)
	}
	receiver := interp.Iface{Type: e.shapes.of(e.Machine, p.t).pointer, Value: p.cell}
	if isPointer(p.t) {
		receiver = interp.Iface{Type: p.t, Value: *p.cell}
	}
	if method := e.Method(receiver.Type, "IsZero"); method != nil && e.Knows(method) {
		return e.Plain(e.Invoke(receiver, "IsZero")).(bool)
	}
	return IsZero(e.Machine, *p.cell, p.t)
}

// IsZero reports whether v is the zero value of t. So is an open guess, unless it is a number, string or bool.
func IsZero(m *interp.Machine, v interp.Value, t types.Type) bool {
	if _, basic := t.Underlying().(*types.Basic); IsOpen(v) && !basic {
		return true
	}
	switch v := m.Plain(v).(type) {
	case interp.Struct:
		m.Spend(int64(len(v) / 8))
		for i, field := range v {
			if !IsZero(m, field, t.Underlying().(*types.Struct).Field(i).Type()) {
				return false
			}
		}
		return true
	case interp.Array:
		m.Spend(int64(len(v)))
		return !slices.ContainsFunc(v, func(element interp.Value) bool { return !IsZero(m, element, interp.Elem(t)) })
	case bool, int64, float64, string, interp.ByteArray:
		return m.Equal(v, m.Zero(t))
	default:
		return interp.IsNil(v)
	}
}
