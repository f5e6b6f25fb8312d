// Package passtest makes a pass from a snippet of Go, for the tests of the packages under the rules.
package passtest

import (
	"cmp"
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"sync"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/passes/inspect"
	"golang.org/x/tools/go/ast/inspector"
	"golang.org/x/tools/go/packages"
)

// Header comes before the source.
const Header = "package p\n"

var load = sync.OnceValues(func() ([]*packages.Package, error) {
	return packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes}, "fmt", "strings")
})

type importer struct{}

func (importer) Import(path string) (*types.Package, error) {
	pkgs, err := load()
	for _, pkg := range pkgs {
		if pkg.PkgPath == path {
			return pkg.Types, nil
		}
	}
	return nil, cmp.Or(err, errors.New("not loaded"))
}

// New type-checks source, which follows the package clause and may import fmt and strings.
func New(t testing.TB, source string) *analysis.Pass {
	t.Helper()
	pass := &analysis.Pass{Fset: token.NewFileSet(), TypesInfo: &types.Info{
		Types:      map[ast.Expr]types.TypeAndValue{},
		Defs:       map[*ast.Ident]types.Object{},
		Uses:       map[*ast.Ident]types.Object{},
		Implicits:  map[ast.Node]types.Object{},
		Scopes:     map[ast.Node]*types.Scope{},
		Selections: map[*ast.SelectorExpr]*types.Selection{},
	}}
	file, err := parser.ParseFile(pass.Fset, "p.go", Header+source, parser.ParseComments)
	if err != nil {
		t.Fatal(err)
	}
	pass.Files = []*ast.File{file}
	config := types.Config{Importer: importer{}}
	if pass.Pkg, err = config.Check("p", pass.Fset, pass.Files, pass.TypesInfo); err != nil {
		t.Fatal(err)
	}
	pass.ResultOf = map[*analysis.Analyzer]any{inspect.Analyzer: inspector.New(pass.Files)}
	return pass
}
