package interp

import (
	"crypto/sha256"
	"fmt"
	"go/token"
	"go/types"
	"strings"
)

// Each package is type-checked on its own, against the declarations of the
// others. One type can therefore have two *types.Named, and is known by name.

// Identical reports whether a and b are one type.
func (p *Program) Identical(a, b types.Type) bool { return a == b || p.typeName(a) == p.typeName(b) }

const maxTypeName = 1000

func (p *Program) typeName(t types.Type) string {
	name, ok := p.typeNames[t]
	if !ok {
		// Nested type arguments can double the name at each level.
		if name = p.spell(types.Unalias(t)); len(name) > maxTypeName {
			name = fmt.Sprintf("%x", sha256.Sum256([]byte(name)))
		}
		p.typeNames[t] = name
	}
	return name
}

func (p *Program) spell(t types.Type) string {
	var parts []string
	switch t := t.(type) {
	case *types.Basic:
		return types.Typ[t.Kind()].Name()
	case *types.Named:
		object := t.Obj()
		parts = append(parts, object.Name())
		if pkg := object.Pkg(); pkg != nil {
			parts = append(parts, pkg.Path())
			if object.Parent() != nil && object.Parent() != pkg.Scope() {
				parts = append(parts, fmt.Sprint(object.Pos()))
			}
		}
		for argument := range t.TypeArgs().Types() {
			parts = append(parts, p.typeName(argument))
		}
	case *types.Pointer:
		return "*" + p.typeName(t.Elem())
	case *types.Slice:
		return "[]" + p.typeName(t.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), p.typeName(t.Elem()))
	case *types.Chan:
		return fmt.Sprintf("chan%d %s", t.Dir(), p.typeName(t.Elem()))
	case *types.Map:
		parts = []string{"map", p.typeName(t.Key()), p.typeName(t.Elem())}
	case *types.Signature:
		parts = []string{"func", p.typeName(t.Params()), p.typeName(t.Results()), fmt.Sprint(t.Variadic())}
	case *types.Tuple:
		for v := range t.Variables() {
			parts = append(parts, p.typeName(v.Type()))
		}
	case *types.Struct:
		parts = append(parts, "struct")
		for i := range t.NumFields() {
			field := t.Field(i)
			parts = append(parts, field.Id(), p.typeName(field.Type()), t.Tag(i), fmt.Sprint(field.Embedded()))
		}
	case *types.Interface:
		parts = append(parts, "interface")
		for method := range t.Methods() {
			parts = append(parts, method.Id(), p.typeName(method.Type()))
		}
	default:
		return t.String()
	}
	return "(" + strings.Join(parts, " ") + ")"
}

// A selection is a method of a type, and the embedded fields that lead to it.
type selection struct {
	method *types.Func
	fields []int
}

type methodKey struct {
	receiver types.Type
	pkg      *types.Package
	name     string
}

func (p *Program) selection(t types.Type, pkg *types.Package, name string) selection {
	if token.IsExported(name) {
		pkg = nil
	}
	key := methodKey{t, pkg, name}
	found, ok := p.selections[key]
	if !ok {
		object, path, _ := types.LookupFieldOrMethod(t, false, pkg, name)
		if method, isMethod := object.(*types.Func); isMethod {
			found = selection{method, path[:len(path)-1]}
		}
		p.selections[key] = found
	}
	return found
}

// Method returns the exported method that t has under name, or nil.
func (p *Program) Method(t types.Type, name string) *types.Func {
	return p.selection(t, nil, name).method
}

// HasMethod reports whether the value in v has an exported method.
func (p *Program) HasMethod(v Iface, name string) bool {
	if object, ok := v.Value.(*Object); ok && v.Type == ObjectType {
		return object.Open || object.Methods[name] != nil
	}
	return v.Type != nil && p.Method(v.Type, name) != nil
}

// Implements reports whether the value in v, which is not nil, satisfies an interface.
func (p *Program) Implements(v Iface, iface *types.Interface) bool {
	for want := range iface.Methods() {
		if v.Type == ObjectType {
			if !p.HasMethod(v, want.Name()) {
				return false
			}
			continue
		}
		have := p.selection(v.Type, want.Pkg(), want.Name()).method
		if have == nil || !p.Identical(have.Type(), want.Type()) {
			return false
		}
	}
	return true
}

// Box puts v, of static type t, in an interface.
func (m *Machine) Box(t types.Type, v Value) Iface {
	if types.IsInterface(t) {
		return m.Plain(v).(Iface)
	}
	return Iface{t, v}
}

// Elem returns the element type of a pointer, slice, array, map or channel, or nil.
func Elem(t types.Type) types.Type {
	if container, ok := t.Underlying().(interface{ Elem() types.Type }); ok {
		return container.Elem()
	}
	return nil
}

// FullName returns a name such as "net/http.Header" for a named type, and "" for others.
func FullName(t types.Type) string {
	named, ok := types.Unalias(t).(*types.Named)
	switch {
	case !ok:
		return ""
	case named.Obj().Pkg() == nil:
		return named.Obj().Name()
	}
	return named.Obj().Pkg().Path() + "." + named.Obj().Name()
}
