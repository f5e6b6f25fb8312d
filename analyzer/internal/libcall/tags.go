package libcall

import (
	"go/types"
	"slices"
	"strings"
)

// OmitsEmpty reports whether a json tag leaves out a map that is empty but not nil.
func OmitsEmpty(tag string) bool { return slices.Contains(strings.Split(tag, ",")[1:], "omitempty") }

// EncodesItself reports whether a method, and not the tags, says what JSON a type becomes.
func EncodesItself(t types.Type) bool {
	method, _, _ := types.LookupFieldOrMethod(t, true, nil, "MarshalJSON")
	return method != nil
}
