package library

import (
	"go/types"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

// These are left to the World. The first would need the runtime's rounding, and the others a table of cases.
var withoutModel = []string{
	"(*strings.Builder).Cap", "bytes.ToLowerSpecial", "bytes.ToTitleSpecial", "bytes.ToUpperSpecial",
	"strings.ToLowerSpecial", "strings.ToTitleSpecial", "strings.ToUpperSpecial",
}

func TestCorePackagesAreModelledWhole(t *testing.T) {
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedTypes},
		"strings", "bytes", "slices", "maps", "cmp", "iter", "errors", "context", "unicode/utf8")
	if err != nil {
		t.Fatal(err)
	}
	check := func(fn *types.Func) {
		modelled := Models{}.Func(fn) != nil
		if fn.Exported() && modelled == slices.Contains(withoutModel, fn.FullName()) {
			t.Errorf("%s has a model: %t", fn.FullName(), modelled)
		}
	}
	for _, pkg := range loaded {
		for _, name := range pkg.Types.Scope().Names() {
			object := pkg.Types.Scope().Lookup(name)
			if fn, ok := object.(*types.Func); ok {
				check(fn)
			} else if _, ok := object.(*types.TypeName); ok && object.Exported() {
				for method := range object.Type().(*types.Named).Methods() {
					check(method)
				}
			}
		}
	}
}

// The name of a host function is that of its code, which for an alias or a closure is not the one that callers use.
func TestModelsHaveFullNames(t *testing.T) {
	for name, model := range standardModels() {
		if model == nil || strings.Contains(name, ".func") || strings.Contains(name, "internal") {
			t.Errorf("%s has no model, or is no name of a library's", name)
		}
	}
}
