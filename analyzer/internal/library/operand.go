package library

import (
	"fmt"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
)

var hostBasics = map[types.BasicKind]any{
	types.Bool: false, types.String: "", types.Float32: float32(0), types.Float64: 0.0,
	types.Int: 0, types.Int8: int8(0), types.Int16: int16(0), types.Int32: int32(0), types.Int64: int64(0),
	types.Uint: uint(0), types.Uint8: uint8(0), types.Uint16: uint16(0), types.Uint32: uint32(0),
	types.Uint64: uint64(0), types.Uintptr: uintptr(0),
}

// maxNesting ends the printing or comparing of a value that contains itself.
const maxNesting = 100

// A nesting says where a value lies within an operand.
type nesting struct {
	depth      int
	unexported bool // behind such a field, fmt calls no method
}

func (n nesting) inside() nesting { return nesting{n.depth + 1, n.unexported} }

func (p *printer) operand(v interp.Iface, d directive) {
	switch {
	case v.Type == nil && (d.verb == 'v' || d.verb == 'T'):
		p.padded("<nil>", d)
	case v.Type == nil:
		p.literal("%!" + string(d.verb) + "(<nil>)")
	case d.verb == 'T':
		name := typeText(v.Type)
		if strings.Contains(name, "?") {
			p.inexact("a type")
		}
		p.padded(name, d)
	case d.verb == 'p':
		p.address(p.m.Plain(v.Value))
	default:
		p.value(v.Value, v.Type, d, nesting{})
	}
}

func (p *printer) padded(text string, d directive) {
	if d.verb != 'T' || text == "<nil>" {
		d.modifiers, _, _ = strings.Cut(d.modifiers, ".")
	}
	p.literal(fmt.Sprintf("%"+d.modifiers+"s", text))
}

func (p *printer) value(v interp.Value, t types.Type, d directive, at nesting) {
	if p.m.Spend(1); at.depth > maxNesting {
		p.m.Refuse("printing a value that contains itself")
	}
	p.note(v)
	v = p.m.Plain(v)
	if held, ok := v.(interp.Iface); ok {
		if held.Type == nil && !d.has("#") {
			p.literal("<nil>")
		} else if held.Type == nil {
			p.inexact("Go syntax")
		} else {
			p.value(held.Value, held.Type, d, at.inside())
		}
		return
	}
	if !at.unexported && p.byMethod(interp.Iface{Type: t, Value: v}, d) {
		return
	}
	if basic, ok := t.Underlying().(*types.Basic); ok {
		p.scalar(v, basic, t, d)
	} else if d.has("#") && d.verb == 'v' {
		p.inexact("Go syntax")
	} else {
		p.composite(v, t, d, at)
	}
}

// byMethod prints v by its Error or String method, if fmt would.
func (p *printer) byMethod(v interp.Iface, d directive) bool {
	if method := p.m.Method(v.Type, "Format"); method != nil && method.Signature().Results().Len() == 0 {
		p.inexact("a Formatter")
		return true
	}
	if d.has("#") && d.verb == 'v' {
		if offers(p.m, v, "GoString") {
			p.inexact("Go syntax")
		}
		return false
	}
	for _, name := range []string{"Error", "String"} {
		if !strings.ContainsRune("vsxXq", d.verb) || !p.describesItself(v, name) {
			continue
		}
		var text interp.Value
		if p.m.Try(func() { text = p.m.Invoke(v, name) }) {
			p.scalar(text, types.Typ[types.String], types.Typ[types.String], d)
		} else if pointer, ok := v.Value.(*interp.Value); ok && pointer == nil {
			p.literal("<nil>")
		} else {
			p.inexact("a method that panics")
		}
		return true
	}
	return false
}

func (p *printer) describesItself(v interp.Iface, name string) bool {
	if method := p.m.Method(v.Type, name); method != nil {
		params, results := method.Signature().Params(), method.Signature().Results()
		return params.Len() == 0 && results.Len() == 1 && typeText(results.At(0).Type()) == "string"
	}
	return offers(p.m, v, name)
}

func (p *printer) scalar(v interp.Value, basic *types.Basic, t types.Type, d directive) {
	p.note(v)
	switch v := p.m.Plain(v).(type) {
	case string:
		if d.modifiers == "" && (d.verb == 's' || d.verb == 'v') {
			p.append(p.m, v)
			return
		}
	case bool, int64, float64:
	default:
		p.inexact("the state of a library")
		return
	}
	host := toHost(p.m, v, t, reflect.TypeOf(hostBasics[basic.Kind()])).Interface()
	text := fmt.Sprintf(d.String(), host)
	if wrongVerb := fmt.Sprintf("%%!%c(%T=", d.verb, host); strings.HasPrefix(text, wrongVerb) {
		text = fmt.Sprintf("%%!%c(%s=%s", d.verb, typeText(t), text[len(wrongVerb):])
	}
	p.append(p.m, text)
}

func (p *printer) composite(v interp.Value, t types.Type, d directive, at nesting) {
	switch v := v.(type) {
	case []byte, interp.ByteArray:
		if strings.ContainsRune("sqxX", d.verb) {
			p.append(p.m, fmt.Sprintf(d.String(), v))
		} else {
			p.list(elements(p.m, v), t, d, at)
		}
	case interp.Slice, interp.Array:
		p.list(elements(p.m, v), t, d, at)
	case interp.Struct:
		p.fields(v, t.Underlying().(*types.Struct), d, at)
	case *interp.Map:
		p.entries(v, t.Underlying().(*types.Map), d, at)
	case *interp.Object:
		if p.literal(v.Name); !v.Open {
			p.inexact(v.Name)
		}
	default:
		p.reference(v, t, d, at)
	}
}

func (p *printer) reference(v interp.Value, t types.Type, d directive, at nesting) {
	if pointer, ok := v.(*interp.Value); ok && pointer != nil && at.depth == 0 {
		switch gotype.Pointee(t).Underlying().(type) {
		case *types.Struct, *types.Slice, *types.Array, *types.Map:
			p.literal("&")
			p.value(*pointer, gotype.Pointee(t), d, at.inside())
			return
		}
	}
	if interp.IsNil(v) && d.verb == 'v' {
		p.padded("<nil>", d)
	} else {
		p.inexact("an address")
		p.literal("0xc000000000")
	}
}

// address prints a number that is the same for equal pointers, and no other.
func (p *printer) address(v interp.Value) {
	pointer, ok := v.(*interp.Value)
	if !ok || pointer == nil {
		p.inexact("an address")
		return
	}
	known := p.m.Static("fmt.addresses", func() interp.Value { return new(interp.Map) }).(*interp.Map)
	number, ok := p.m.Lookup(known, pointer)
	if !ok {
		number = 0xc000000000 + int64(known.Len())*cellSize
		p.m.Update(known, pointer, number)
	}
	p.literal(fmt.Sprintf("%#x", number))
}

func (p *printer) list(values []interp.Value, t types.Type, d directive, at nesting) {
	p.literal("[")
	for i, v := range values {
		if i > 0 {
			p.literal(" ")
		}
		p.value(v, interp.Elem(t), d, at.inside())
	}
	p.literal("]")
}

func (p *printer) fields(values interp.Struct, t *types.Struct, d directive, at nesting) {
	p.literal("{")
	for i, v := range values {
		if i > 0 {
			p.literal(" ")
		}
		field := t.Field(i)
		if d.has("+") && d.verb == 'v' {
			p.literal(field.Name() + ":")
		}
		p.value(v, field.Type(), d, nesting{at.depth + 1, at.unexported || !field.Exported()})
	}
	p.literal("}")
}

func (p *printer) entries(table *interp.Map, t *types.Map, d directive, at nesting) {
	var entries [][2]interp.Value
	for key, value := range table.All() {
		entries = append(entries, [2]interp.Value{p.m.Plain(key), value})
	}
	if gotype.IsBasic(t.Key(), types.IsOrdered) {
		slices.SortFunc(entries, func(a, b [2]interp.Value) int { return compareOrdered(p.m, a[0], b[0], t.Key()) })
	} else if len(entries) > 1 {
		p.inexact("keys that have no order")
	}
	p.literal("map[")
	for i, entry := range entries {
		if i > 0 {
			p.literal(" ")
		}
		p.value(entry[0], t.Key(), d, at.inside())
		p.literal(":")
		p.value(entry[1], t.Elem(), d, at.inside())
	}
	p.literal("]")
}

// compareOrdered is cmp.Compare.
func compareOrdered(m *interp.Machine, a, b interp.Value, t types.Type) int {
	m.Spend(1)
	a, b = m.Plain(a), m.Plain(b)
	aIsNaN, bIsNaN := !m.Equal(a, a), !m.Equal(b, b)
	switch {
	case aIsNaN && !bIsNaN, m.Operate(token.LSS, a, b, t).(bool):
		return -1
	case bIsNaN && !aIsNaN, m.Operate(token.GTR, a, b, t).(bool):
		return 1
	}
	return 0
}

// typeText returns what %T prints, with ? for a part that it cannot spell.
func typeText(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Basic:
		return types.Typ[t.Kind()].Name()
	case *types.Named:
		if t != interp.ObjectType && t.TypeArgs().Len() == 0 {
			return types.TypeString(t, (*types.Package).Name)
		}
	case *types.Pointer:
		return "*" + typeText(t.Elem())
	case *types.Slice:
		return "[]" + typeText(t.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), typeText(t.Elem()))
	case *types.Map:
		return "map[" + typeText(t.Key()) + "]" + typeText(t.Elem())
	case *types.Interface:
		if t.Empty() {
			return "interface {}"
		}
	}
	return "?"
}
