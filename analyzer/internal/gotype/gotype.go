// Package gotype answers questions about Go types. Every function takes nil, for a type that is not known.
package gotype

import (
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/libcall"
)

// As returns t's underlying type if that is a T, or else nil.
func As[T types.Type](t types.Type) (underlying T) {
	if t != nil {
		underlying, _ = t.Underlying().(T)
	}
	return underlying
}

// Is reports whether t's underlying type is a T.
func Is[T types.Type](t types.Type) (is bool) {
	if t != nil {
		_, is = t.Underlying().(T)
	}
	return is
}

// IsBasic reports whether t is a basic type with one of the given properties.
func IsBasic(t types.Type, info types.BasicInfo) bool {
	basic := As[*types.Basic](t)
	return basic != nil && basic.Info()&info != 0
}

// IsString reports whether t is a string type.
func IsString(t types.Type) bool { return IsBasic(t, types.IsString) }

// IsBytes reports whether t is a slice of bytes.
func IsBytes(t types.Type) bool {
	slice := As[*types.Slice](t)
	return slice != nil && types.Identical(slice.Elem().Underlying(), types.Typ[types.Byte])
}

// IsText reports whether t is a string or a slice of bytes.
func IsText(t types.Type) bool { return IsString(t) || IsBytes(t) }

// IsBuilder reports whether t is, or points to, a strings.Builder or a bytes.Buffer.
func IsBuilder(t types.Type) bool { return StructOf(t) != nil && libcall.ClassOf(t) == libcall.Buffer }

// IsDocument reports whether t is parsed JSON, whose fields all give the value that it holds.
func IsDocument(t types.Type) bool {
	return StructOf(t) != nil && libcall.ClassOf(t) == libcall.Document
}

// IsError reports whether t is the predeclared error.
func IsError(t types.Type) bool {
	return Is[*types.Interface](t) && libcall.ClassOf(t) == libcall.Error
}

// IsContainer reports whether t is a map or a slice.
func IsContainer(t types.Type) bool { return Is[*types.Map](t) || Is[*types.Slice](t) }

// Shares reports whether a copy of a t may give a way to change the original. Text does not, in any of its forms.
func Shares(t types.Type) bool {
	if IsText(t) || IsBuilder(t) && !Is[*types.Pointer](t) {
		return false
	}
	if fields := As[*types.Struct](t); fields != nil {
		for field := range fields.Fields() {
			if Shares(field.Type()) {
				return true
			}
		}
		return false
	}
	return IsMissing(t) || !Is[*types.Basic](t)
}

// IsMissing reports whether t could not be worked out.
func IsMissing(t types.Type) bool {
	return t == nil || Pointee(t).Underlying() == types.Typ[types.Invalid]
}

// Pointee returns what t points to, or t itself if it is no pointer.
func Pointee(t types.Type) types.Type {
	if pointer := As[*types.Pointer](t); pointer != nil {
		return pointer.Elem()
	}
	return t
}

// StructOf returns the struct that t is or points to, or nil.
func StructOf(t types.Type) *types.Struct { return As[*types.Struct](Pointee(t)) }

// ElemOf returns the type of the elements of t, or nil.
func ElemOf(t types.Type) types.Type {
	if container := As[interface {
		types.Type
		Elem() types.Type
	}](Pointee(t)); container != nil {
		return container.Elem()
	}
	return nil
}

// KeyOf returns the type of a map's keys, or nil.
func KeyOf(t types.Type) types.Type {
	if table := As[*types.Map](t); table != nil {
		return table.Key()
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

// Fold gives one spelling to tool_calls, toolCalls and ToolCalls.
func Fold(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

// WireName returns the folded JSON name of field i, and its json tag.
func WireName(fields *types.Struct, i int) (name, tag string) {
	name, tag = spelledName(fields, i)
	return Fold(name), tag
}

// HasWireName reports whether the folded JSON name of field i is one of names. Unlike WireName, it seldom allocates.
func HasWireName(fields *types.Struct, i int, names ...string) bool {
	name, _ := spelledName(fields, i)
	name = strings.ReplaceAll(name, "_", "")
	return slices.ContainsFunc(names, func(folded string) bool { return strings.EqualFold(name, folded) })
}

func spelledName(fields *types.Struct, i int) (name, tag string) {
	tag = reflect.StructTag(fields.Tag(i)).Get("json")
	if name, _, _ = strings.Cut(tag, ","); name == "" || name == "-" {
		name = fields.Field(i).Name()
	}
	return name, tag
}
