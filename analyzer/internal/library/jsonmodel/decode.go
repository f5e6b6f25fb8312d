package jsonmodel

import (
	"encoding/json"
	"errors"
	"fmt"
	"go/types"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
)

// Options are those of a json.Decoder.
type Options struct {
	// Number is json.Number, if an interface is to hold that and not a float64.
	Number types.Type
	// Strict makes an unknown member an error.
	Strict bool
	// ExactNames matches a member to a field only if their case is the same, as encoding/json never does.
	ExactNames bool
	// ByFields passes over the target's own UnmarshalJSON, as code does by declaring a second type.
	ByFields bool
}

// A TypeError is a json.UnmarshalTypeError.
type TypeError struct{ Value, Type, Struct, Field string }

func (e *TypeError) Error() string {
	if e.Struct == "" && e.Field == "" {
		return fmt.Sprintf("json: cannot unmarshal %s into Go value of type %s", e.Value, e.Type)
	}
	return fmt.Sprintf("json: cannot unmarshal %s into Go struct field %s.%s of type %s",
		e.Value, e.Struct, e.Field, e.Type)
}

type decoder struct {
	*interp.Machine
	Options
	shapes *shapes
	depth  int

	// The first mismatch is returned at the end, since decoding goes on after it.
	mismatch error
	within   types.Type
	path     []string
}

// Parse returns the one value in text, or the error that encoding/json gives.
func Parse(m *interp.Machine, text string) (gjson.Result, error) {
	m.Scan(4 * len(text))
	if data := []byte(text); !json.Valid(data) {
		return gjson.Result{}, json.Unmarshal(data, new(json.RawMessage))
	}
	return gjson.Parse(strings.TrimSpace(text)), nil
}

// Unmarshal decodes text into the variable of type t that pointer points to.
func Unmarshal(m *interp.Machine, text string, t types.Type, pointer interp.Value, options Options) error {
	node, err := Parse(m, text)
	if err != nil {
		return err
	}
	return Store(m, node, t, pointer, options)
}

// Store is [Unmarshal] for a value that has been parsed.
func Store(m *interp.Machine, node gjson.Result, t types.Type, pointer interp.Value, options Options) error {
	d := &decoder{Machine: m, Options: options, shapes: shapesOf(m)}
	decode := d.pointee
	if options.ByFields {
		decode = d.byKind
	}
	if err := decode(node, t, m.Cell(pointer)); err != nil {
		return err
	}
	return d.mismatch
}

// Text returns the contents of a JSON string. gjson differs from encoding/json on broken characters.
func Text(node gjson.Result) string {
	if node.Type != gjson.String || utf8.ValidString(node.Raw) && !strings.Contains(node.Raw, `\u`) {
		return node.Str
	}
	var text string
	if json.Unmarshal([]byte(node.Raw), &text) != nil {
		return node.Str
	}
	return text
}

// Each calls visit on the members or elements of node, until it fails.
func Each(m *interp.Machine, node gjson.Result, visit func(key, value gjson.Result) error) (err error) {
	m.Scan(len(node.Raw))
	node.ForEach(func(key, value gjson.Result) bool {
		m.Spend(1)
		err = visit(key, value)
		return err == nil
	})
	return err
}

func (d *decoder) note(err error) {
	if d.mismatch == nil {
		d.mismatch = err
	}
}

func (d *decoder) wrongType(value string, t types.Type) {
	if d.mismatch != nil {
		return
	}
	err := &TypeError{Value: value, Type: spell(t), Field: strings.Join(d.path, ".")}
	if named, ok := types.Unalias(d.within).(*types.Named); ok {
		err.Struct = named.Obj().Name()
	}
	d.mismatch = err
}

func kindOf(node gjson.Result) string {
	switch {
	case node.IsObject():
		return "object"
	case node.IsArray():
		return "array"
	case node.IsBool():
		return "bool"
	}
	return strings.ToLower(node.Type.String())
}

// value decodes into a field or an element. The methods of an unnamed struct count only behind a pointer.
func (d *decoder) value(node gjson.Result, t types.Type, cell *interp.Value) error {
	if _, named := types.Unalias(t).(*types.Named); named {
		return d.pointee(node, t, cell)
	}
	return d.byKind(node, t, cell)
}

func (d *decoder) pointee(node gjson.Result, t types.Type, cell *interp.Value) error {
	s := d.shapes.of(d.Machine, t)
	switch {
	case types.IsInterface(t):
	case s.name == rawMessage:
		d.Allocate(int64(len(node.Raw)))
		*cell = append(Settled(d.Machine, *cell, t).([]byte)[:0], node.Raw...)
		return nil
	case s.unmarshalJSON != nil:
		return d.byMethod(s.unmarshalJSON, node.Raw, t, cell)
	case s.unmarshalText != nil && node.Type == gjson.String:
		return d.byMethod(s.unmarshalText, Text(node), t, cell)
	case s.unmarshalText != nil && node.Type != gjson.Null:
		d.wrongType(kindOf(node), t)
		return nil
	}
	return d.byKind(node, t, cell)
}

func (d *decoder) byMethod(method *types.Func, text string, t types.Type, cell *interp.Value) error {
	s := d.shapes.of(d.Machine, t)
	if !d.Knows(method) {
		d.Store(cell, &interp.Guess{Type: t, Origin: method.FullName(), Derived: true})
		return nil
	}
	d.Allocate(int64(len(text)))
	return Raise(d.Machine, d.Invoke(interp.Iface{Type: s.pointer, Value: cell}, method.Name(), []byte(text)))
}

func (d *decoder) byKind(node gjson.Result, t types.Type, cell *interp.Value) error {
	if d.depth++; d.depth > maxDepth {
		d.Refuse("JSON more than %d deep", maxDepth)
	}
	defer func() { d.depth-- }()
	switch kind := t.Underlying().(type) {
	case *types.Interface:
		return d.inInterface(node, t, cell)
	case *types.Pointer:
		if node.Type != gjson.Null {
			return d.pointee(node, kind.Elem(), d.allocated(t, cell))
		}
	case *types.Basic:
		if kind.Kind() == types.Invalid {
			return nil
		}
	}
	switch {
	case node.IsObject():
		return d.object(node, t, cell)
	case node.IsArray():
		return d.array(node, t, cell)
	}
	return d.literal(node, t, cell)
}

// allocated returns what the pointer in cell points to, which is new if it was nil.
func (d *decoder) allocated(t types.Type, cell *interp.Value) *interp.Value {
	if interp.IsNil(Settled(d.Machine, *cell, t)) {
		*cell = new(d.Zero(interp.Elem(t)))
	}
	return d.Cell(*cell)
}

func (d *decoder) inInterface(node gjson.Result, t types.Type, cell *interp.Value) error {
	held := Settled(d.Machine, *cell, t).(interp.Iface)
	if held.Type != nil && isPointer(held.Type) {
		target, _ := Settled(d.Machine, held.Value, held.Type).(*interp.Value)
		reaches := node.Type != gjson.Null || isPointer(interp.Elem(held.Type))
		if target != nil && target != cell && reaches {
			return d.pointee(node, interp.Elem(held.Type), target)
		}
	}
	if node.Type != gjson.Null && !t.Underlying().(*types.Interface).Empty() {
		d.wrongType(kindOf(node), t)
		return nil
	}
	var dynamic types.Type
	switch {
	case node.Type == gjson.Null:
		*cell = interp.Iface{}
		return nil
	case node.IsObject():
		dynamic = Object
	case node.IsArray():
		dynamic = List
	case node.IsBool():
		dynamic = types.Typ[types.Bool]
	case node.Type == gjson.String:
		dynamic = types.Typ[types.String]
	case d.Number != nil:
		dynamic = d.Number
	default:
		dynamic = types.Typ[types.Float64]
	}
	v := d.Zero(dynamic)
	err := d.byKind(node, dynamic, &v)
	*cell = interp.Iface{Type: dynamic, Value: v}
	return err
}

func isPointer(t types.Type) bool {
	_, ok := t.Underlying().(*types.Pointer)
	return ok
}

func (d *decoder) object(node gjson.Result, t types.Type, cell *interp.Value) error {
	switch kind := t.Underlying().(type) {
	case *types.Struct:
		s := d.shapes.of(d.Machine, t)
		return Each(d.Machine, node, func(key, value gjson.Result) error {
			if f := s.field(Text(key)); f != nil && (!d.ExactNames || f.Name == Text(key)) {
				return d.member(value, f, t, cell)
			}
			if d.Strict {
				d.note(fmt.Errorf("json: unknown field %q", Text(key)))
			}
			return nil
		})
	case *types.Map:
		key := kind.Key()
		if gotype.IsBasic(key, types.IsString|types.IsInteger) || d.shapes.of(d.Machine, key).unmarshalText != nil {
			return d.entries(node, kind, cell)
		}
	}
	d.wrongType("object", t)
	return nil
}

func (d *decoder) member(node gjson.Result, f *Field, t types.Type, cell *interp.Value) error {
	within, path := d.within, d.path
	defer func() { d.within, d.path = within, path }()
	d.within = t
	var through *types.Var
	for _, i := range f.Path {
		if through != nil {
			d.path = append(d.path, through.Name())
		}
		if isPointer(t) {
			if !through.Exported() && interp.IsNil(Settled(d.Machine, *cell, t)) {
				d.note(errors.New("json: cannot set embedded pointer to unexported struct: " + spell(interp.Elem(t))))
				return nil
			}
			t, cell = interp.Elem(t), d.allocated(t, cell)
		}
		through = t.Underlying().(*types.Struct).Field(i)
		t, cell = through.Type(), &d.Fields(cell)[i]
	}
	d.path = append(d.path, f.Name)
	if f.quoted && node.Type != gjson.Null {
		return d.unquoted(node, t, cell)
	}
	return d.value(node, t, cell)
}

func (d *decoder) entries(node gjson.Result, t *types.Map, cell *interp.Value) error {
	if interp.IsNil(Settled(d.Machine, *cell, t)) {
		*cell = new(interp.Map)
	}
	table := d.Plain(*cell).(*interp.Map)
	fromText := d.shapes.of(d.Machine, t.Key()).unmarshalText != nil
	return Each(d.Machine, node, func(name, value gjson.Result) error {
		key, element := d.Zero(t.Key()), d.Zero(t.Elem())
		if err := d.value(value, t.Elem(), &element); err != nil {
			return err
		}
		switch {
		case fromText:
			if err := d.pointee(name, t.Key(), &key); err != nil {
				return err
			}
		case gotype.IsString(t.Key()):
			key = Text(name)
		case !d.number(Text(name), t.Key(), &key):
			return nil
		}
		d.Update(table, key, element)
		return nil
	})
}

func (d *decoder) array(node gjson.Result, t types.Type, cell *interp.Value) error {
	var length int
	switch kind := t.Underlying().(type) {
	case *types.Slice:
		length = int(node.Get("#").Int())
	case *types.Array:
		length = int(kind.Len())
	default:
		d.wrongType("array", t)
		return nil
	}
	before := d.Len(Settled(d.Machine, *cell, t))
	elem, elements, i := interp.Elem(t), d.room(t, cell, length), 0
	err := Each(d.Machine, node, func(_, value gjson.Result) error {
		if i++; i > length {
			return nil
		}
		return d.value(value, elem, &elements[i-1])
	})
	for ; i < length && err == nil; i++ {
		d.Store(&elements[i], d.Zero(elem))
	}
	if interp.IsByte(elem) {
		d.storeBytes(elements, cell)
	} else if slice, ok := (*cell).(interp.Slice); ok && err != nil {
		*cell = slice[:max(before, i)]
	}
	return err
}

// room returns so many elements of the slice or array in cell. As in encoding/json, those within
// a slice's capacity keep what they held: a reused variable shows the fields of an earlier chunk.
func (d *decoder) room(t types.Type, cell *interp.Value, length int) []interp.Value {
	elem := interp.Elem(t)
	var elements interp.Slice
	switch old := Settled(d.Machine, *cell, t).(type) {
	case interp.Array:
		*cell = old
		return old
	case interp.Slice:
		elements = old[:cap(old)]
	case []byte:
		for _, b := range old[:min(cap(old), length)] {
			elements = append(elements, int64(b))
		}
	}
	if length == 0 {
		elements = interp.Slice{}
	}
	for len(elements) < length {
		grown := d.Append(elem, elements, interp.Slice{d.Zero(elem)}).(interp.Slice)
		elements = grown[:cap(grown)]
	}
	if !interp.IsByte(elem) {
		*cell = elements[:length]
	}
	return elements[:length]
}

func (d *decoder) storeBytes(elements []interp.Value, cell *interp.Value) {
	bytes := make([]byte, len(elements))
	for i, element := range elements {
		bytes[i] = byte(d.Plain(element).(int64))
	}
	if array, ok := (*cell).(interp.ByteArray); ok {
		copy(array, bytes)
	} else {
		*cell = bytes
	}
}
