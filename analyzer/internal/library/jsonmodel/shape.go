// Package jsonmodel does what encoding/json does, on the machine's values and go/types.
//
// It knows no SDK: a type's own MarshalJSON or UnmarshalJSON runs in the machine, by its body or its model.
package jsonmodel

import (
	"cmp"
	"go/types"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/interp"
)

// A shape is what has been worked out about a type.
type shape struct {
	name    string // as interp.FullName gives it
	pointer types.Type

	// The methods of the pointer, or nil. Its value has them too, unless they need an address.
	unmarshalJSON, unmarshalText, marshalJSON, marshalText *types.Func

	fields []Field
	byName map[string]*Field
}

// A Field is a member of the object that stands for a struct.
type Field struct {
	Name string
	Path []int // through embedded structs
	Type types.Type
	Tag  reflect.StructTag

	tagged, omitEmpty, omitZero, quoted bool
}

// Has reports whether the json tag has an option, such as omitempty.
func (f *Field) Has(option string) bool {
	return slices.Contains(strings.Split(f.Tag.Get("json"), ",")[1:], option)
}

type shapes struct{ byType map[types.Type]*shape }

func shapesOf(m *interp.Machine) *shapes { return interp.Memo[shapes](m.Program) }

func (all *shapes) of(m *interp.Machine, t types.Type) *shape {
	if s := all.byType[t]; s != nil {
		return s
	}
	s := &shape{name: interp.FullName(t), pointer: types.NewPointer(t)}
	owner := s.pointer
	if types.IsInterface(t) {
		owner = t
	}
	method := func(name string, params, results int) *types.Func {
		fn := m.Method(owner, name)
		if fn == nil || fn.Signature().Params().Len() != params || fn.Signature().Results().Len() != results {
			return nil
		}
		return fn
	}
	s.unmarshalJSON, s.unmarshalText = method("UnmarshalJSON", 1, 1), method("UnmarshalText", 1, 1)
	s.marshalJSON, s.marshalText = method("MarshalJSON", 0, 2), method("MarshalText", 0, 2)
	if method("UnmarshalEasyJSON", 1, 0) != nil {
		s.unmarshalJSON, s.marshalJSON = nil, nil // easyjson generates them from the tags
	}
	if _, ok := t.Underlying().(*types.Struct); ok {
		s.fields, s.byName = visibleFields(t), map[string]*Field{}
		for i := range s.fields {
			s.byName[s.fields[i].Name] = &s.fields[i]
		}
	}
	if all.byType == nil {
		all.byType = map[types.Type]*shape{}
	}
	all.byType[t] = s
	return s
}

// Fields returns the members that a struct type has in JSON, in order.
func Fields(m *interp.Machine, t types.Type) []Field { return shapesOf(m).of(m, t).fields }

// field finds a member by its exact name, or else whatever the case.
func (s *shape) field(key string) *Field {
	if f := s.byName[key]; f != nil {
		return f
	}
	for i := range s.fields {
		if strings.EqualFold(s.fields[i].Name, key) {
			return &s.fields[i]
		}
	}
	return nil
}

// visibleFields applies Go's rule for embedding: the shallowest of a name wins, then the tagged one, or else none.
func visibleFields(t types.Type) []Field {
	all := allFields(t)
	rank := func(f Field) int {
		if f.tagged {
			return 2 * len(f.Path)
		}
		return 2*len(f.Path) + 1
	}
	slices.SortStableFunc(all, func(a, b Field) int { return cmp.Or(cmp.Compare(a.Name, b.Name), rank(a)-rank(b)) })
	var visible []Field
	for i, f := range all {
		hidden := i > 0 && all[i-1].Name == f.Name
		ambiguous := i+1 < len(all) && all[i+1].Name == f.Name && rank(all[i+1]) == rank(f)
		if !hidden && !ambiguous {
			visible = append(visible, f)
		}
	}
	slices.SortFunc(visible, func(a, b Field) int { return slices.Compare(a.Path, b.Path) })
	return visible
}

// allFields lists the fields of t and of the structs that it embeds, level by level.
func allFields(t types.Type) (all []Field) {
	seen := map[types.Type]bool{}
	for level := []Field{{Type: t}}; len(level) > 0; {
		var next []Field
		visits := map[types.Type]int{}
		for _, outer := range level {
			fields := gotype.Pointee(outer.Type).Underlying().(*types.Struct)
			if visits[fields]++; seen[fields] || visits[fields] > 2 { // twice is enough to be ambiguous
				continue
			}
			members, embedded := ownFields(fields, outer.Path)
			if all = append(all, members...); visits[fields] == 1 {
				next = append(next, embedded...)
			}
		}
		for fields := range visits {
			seen[fields] = true
		}
		level = next
	}
	return all
}

func ownFields(fields *types.Struct, path []int) (members, embedded []Field) {
	for i := range fields.NumFields() {
		v := fields.Field(i)
		f := Field{Path: append(slices.Clip(path), i), Type: v.Type(), Tag: reflect.StructTag(fields.Tag(i))}
		_, isStruct := gotype.Pointee(f.Type).Underlying().(*types.Struct)
		promotes := v.Embedded() && isStruct
		if f.Tag.Get("json") == "-" || !v.Exported() && !promotes {
			continue
		}
		f.Name, _, _ = strings.Cut(f.Tag.Get("json"), ",")
		if f.tagged = isValidName(f.Name); !f.tagged {
			f.Name = v.Name()
		}
		f.omitEmpty, f.omitZero = f.Has("omitempty"), f.Has("omitzero")
		f.quoted = f.Has("string") && gotype.IsBasic(gotype.Pointee(f.Type), types.IsBoolean|types.IsOrdered)
		if promotes && !f.tagged {
			embedded = append(embedded, f)
		} else {
			members = append(members, f)
		}
	}
	return members, embedded
}

func isValidName(name string) bool {
	return name != "" && !strings.ContainsFunc(name, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("!#$%&()*+-./:;<=>?@[]^_{|}~ ", r)
	})
}

// IsOpen reports whether v is a guess that has no default yet.
func IsOpen(v interp.Value) bool {
	guess, ok := v.(*interp.Guess)
	return ok && guess.Value == nil
}

// Settled returns v without inventing what it refers to: an open guess at a pointer, interface, map or slice is nil.
func Settled(m *interp.Machine, v interp.Value, t types.Type) interp.Value {
	if IsOpen(v) {
		switch t.Underlying().(type) {
		case *types.Basic, *types.Struct, *types.Array:
		default:
			return m.Zero(t)
		}
	}
	return m.Plain(v)
}

// spell names a type as reflect does.
func spell(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Basic:
		return types.Typ[t.Kind()].Name()
	case *types.Pointer:
		return "*" + spell(t.Elem())
	case *types.Slice:
		return "[]" + spell(t.Elem())
	case *types.Map:
		return "map[" + spell(t.Key()) + "]" + spell(t.Elem())
	case *types.Interface:
		if t.Empty() {
			return "interface {}"
		}
	}
	return types.TypeString(types.Unalias(t), (*types.Package).Name)
}

func bits(t types.Type) int {
	switch t.Underlying().(*types.Basic).Kind() {
	case types.Int8, types.Uint8:
		return 8
	case types.Int16, types.Uint16:
		return 16
	case types.Int32, types.Uint32, types.Float32:
		return 32
	}
	return 64
}

// The types that an empty interface gets.
var (
	Any    types.Type = types.NewInterfaceType(nil, nil).Complete()
	Object types.Type = types.NewMap(types.Typ[types.String], Any)
	List   types.Type = types.NewSlice(Any)
)

const (
	rawMessage = "encoding/json.RawMessage"
	number     = "encoding/json.Number"

	// maxDepth ends a cycle. The real limits are higher, and no stream comes near either.
	maxDepth = 200
)

// A Raised is an error that interpreted code returned.
type Raised struct{ Value interp.Iface }

func (Raised) Error() string { return "an error of the interpreted code" }

// Raise returns the error in v as a [Raised], or nil.
func Raise(m *interp.Machine, v interp.Value) error {
	if err := m.Plain(v).(interp.Iface); err.Type != nil {
		return Raised{err}
	}
	return nil
}
