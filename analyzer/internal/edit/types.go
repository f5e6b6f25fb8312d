package edit

import "go/types"

// Is reports whether t's underlying type is a T. Code with errors has nil types, which are nothing.
func Is[T types.Type](t types.Type) bool {
	if t == nil {
		return false
	}
	_, ok := t.Underlying().(T)
	return ok
}

// IsBasic reports whether t is a basic type with one of the given properties.
func IsBasic(t types.Type, info types.BasicInfo) bool {
	return Is[*types.Basic](t) && t.Underlying().(*types.Basic).Info()&info != 0
}

// IsBytes reports whether t is a slice of bytes.
func IsBytes(t types.Type) bool {
	return t != nil && types.Identical(t.Underlying(), types.NewSlice(types.Typ[types.Byte]))
}

// IsBuilder reports whether t is, or points to, a strings.Builder or a bytes.Buffer.
func IsBuilder(t types.Type) bool {
	return t != nil && (Pointee(t).String() == "strings.Builder" || Pointee(t).String() == "bytes.Buffer")
}

// Pointee returns what t points to, or t itself if it is no pointer.
func Pointee(t types.Type) types.Type {
	if Is[*types.Pointer](t) {
		return t.Underlying().(*types.Pointer).Elem()
	}
	return t
}

// KeyType returns the type of a map's keys, or nil.
func KeyType(t types.Type) types.Type {
	if Is[*types.Map](t) {
		return t.Underlying().(*types.Map).Key()
	}
	return nil
}

// Elem returns the type of the elements of a list, a map or a channel, or nil.
func Elem(t types.Type) types.Type {
	if t = Pointee(t); t != nil {
		if container, ok := t.Underlying().(interface{ Elem() types.Type }); ok {
			return container.Elem()
		}
	}
	return nil
}

// Fields returns the fields of the struct that t is or points to.
func Fields(t types.Type) (fields []*types.Var) {
	if t = Pointee(t); Is[*types.Struct](t) {
		for field := range t.Underlying().(*types.Struct).Fields() {
			fields = append(fields, field.Origin())
		}
	}
	return fields
}

// Depth says how far into a type to look.
type Depth uint8

// The depths to look to.
const (
	Compares Depth = iota // as far as == does: fields and arrays
	Encodes               // as far as JSON does: through pointers, lists and maps, but no private field
	Shows                 // as far as another package can: the same, and the signatures of functions
	Reaches               // as far as fmt does: private fields too
)

// Holds reports whether a value of type outer is or has one of type inner.
func Holds(outer, inner types.Type, depth Depth) bool {
	seen := map[types.Type]bool{nil: true}
	for queue := []types.Type{outer}; len(queue) > 0; queue = queue[1:] {
		if t := queue[0]; !seen[t] {
			if inner != nil && types.Identical(t, inner) {
				return true
			}
			seen[t], queue = true, append(queue, parts(t, depth)...)
		}
	}
	return false
}

func parts(t types.Type, depth Depth) (found []types.Type) {
	switch t := t.Underlying().(type) {
	case *types.Struct:
		for field := range t.Fields() {
			if depth == Compares || depth == Reaches || field.Exported() || field.Embedded() {
				found = append(found, field.Type())
			}
		}
	case *types.Array:
		found = append(found, t.Elem())
	case interface{ Elem() types.Type }:
		if depth != Compares {
			found = append(found, t.Elem())
		}
	case *types.Signature:
		if depth == Shows {
			found = append(found, t.Params(), t.Results())
		}
	case *types.Tuple:
		for v := range t.Variables() {
			found = append(found, v.Type())
		}
	}
	return found
}
