package flow

import (
	"go/types"
	"reflect"
	"strings"
)

// Pointee returns what t points to, or t itself if it is no pointer.
func Pointee(t types.Type) types.Type {
	if pointer, ok := under(t).(*types.Pointer); ok {
		return pointer.Elem()
	}
	return t
}

func under(t types.Type) types.Type {
	if t == nil {
		return nil
	}
	return t.Underlying()
}

// Is reports whether t's underlying type is a T.
func Is[T types.Type](t types.Type) bool {
	_, ok := under(t).(T)
	return ok
}

// IsBasic reports whether t is a basic type with one of the given properties.
func IsBasic(t types.Type, info types.BasicInfo) bool {
	basic, ok := under(t).(*types.Basic)
	return ok && basic.Info()&info != 0
}

// IsBytes reports whether t is a slice of bytes.
func IsBytes(t types.Type) bool {
	slice, ok := under(t).(*types.Slice)
	return ok && types.Identical(under(slice.Elem()), types.Typ[types.Byte])
}

// StructOf returns the struct that t is or points to, or nil.
func StructOf(t types.Type) *types.Struct {
	fields, _ := under(Pointee(t)).(*types.Struct)
	return fields
}

// ElemOf returns the type of the elements of t, or nil.
func ElemOf(t types.Type) types.Type {
	if container, ok := under(Pointee(t)).(interface{ Elem() types.Type }); ok {
		return container.Elem()
	}
	return nil
}

// Declaration returns the name of the type that t is or points to, or nil.
func Declaration(t types.Type) *types.TypeName {
	if named, ok := types.Unalias(Pointee(t)).(*types.Named); ok {
		return named.Obj()
	}
	return nil
}

// TypeName returns the bare name of the type that t is or points to, or "".
func TypeName(t types.Type) string {
	if name := Declaration(t); name != nil {
		return name.Name()
	}
	return ""
}

// PackageOf returns the path of the package that declares t, or "".
func PackageOf(t types.Type) string {
	if name := Declaration(t); name != nil && name.Pkg() != nil {
		return name.Pkg().Path()
	}
	return ""
}

// IsBuilder reports whether t is, or points to, a strings.Builder or a bytes.Buffer.
func IsBuilder(t types.Type) bool {
	switch TypeName(t) {
	case "Builder":
		return PackageOf(t) == "strings"
	case "Buffer":
		return PackageOf(t) == "bytes"
	}
	return false
}

// IsMissing reports whether t could not be worked out.
func IsMissing(t types.Type) bool { return t == nil || under(Pointee(t)) == types.Typ[types.Invalid] }

func isContainer(t types.Type) bool { return Is[*types.Map](t) || Is[*types.Slice](t) }

// Fold gives one spelling to tool_calls, toolCalls and ToolCalls.
func Fold(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

// WireName returns the folded JSON name of field i, and its json tag.
func WireName(fields *types.Struct, i int) (name, tag string) {
	return Fold(string(SpelledName(fields, i))), jsonTag(fields, i)
}

func jsonTag(fields *types.Struct, i int) string { return reflect.StructTag(fields.Tag(i)).Get("json") }

// A Spelling is a name as the source has it.
type Spelling string

// SpelledName returns the JSON name of field i.
func SpelledName(fields *types.Struct, i int) Spelling {
	if name, _, _ := strings.Cut(jsonTag(fields, i), ","); name != "" && name != "-" {
		return Spelling(name)
	}
	return Spelling(fields.Field(i).Name())
}

// Is reports whether s folds to name.
func (s Spelling) Is(name string) bool {
	return len(s) >= len(name) && s[0]|0x20 == name[0] && Fold(string(s)) == name
}
