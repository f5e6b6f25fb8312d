package edit

import (
	"go/types"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
)

// Fields returns the fields of the struct that t is or points to.
func Fields(t types.Type) (fields []*types.Var) {
	if t = gotype.Pointee(t); gotype.Is[*types.Struct](t) {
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
