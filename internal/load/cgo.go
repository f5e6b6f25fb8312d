package load

import (
	"errors"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"
	"unicode"
)

// unknowns holds the names that cannot be resolved without running cgo, which
// costs more than all the rest: C itself, and the Go types defined as one of its
// types. Errors that involve them are left for the compiler to judge.
type unknowns map[string]bool

// unknownFromC returns the unknowns of pkg and its imports, or nil if none uses cgo.
func unknownFromC(files []*ast.File, pkg *types.Package, imports importer) unknowns {
	names := unknowns{}
	for _, dep := range imports {
		maps.Copy(names, dep.fromC)
	}
	if slices.Contains(importPaths(files), "C") {
		names["C"] = true
	}
	if len(names) == 0 {
		return nil
	}
	for _, name := range pkg.Scope().Names() {
		obj, ok := pkg.Scope().Lookup(name).(*types.TypeName)
		if ok && obj.Type().Underlying() == types.Typ[types.Invalid] {
			names[name] = true
		}
	}
	return names
}

func (u unknowns) explains(err error) bool {
	typeErr, ok := errors.AsType[types.Error](err)
	if !ok || u == nil || strings.HasPrefix(typeErr.Msg, "undefined: ") {
		return false
	}
	words := strings.FieldsFunc(typeErr.Msg, func(r rune) bool {
		return !unicode.IsDigit(r) && !token.IsIdentifier(string(r))
	})
	return strings.Contains(typeErr.Msg, "invalid type") ||
		slices.ContainsFunc(words, func(word string) bool { return u[word] })
}
