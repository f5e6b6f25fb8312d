package load

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strconv"
	"sync"

	"golang.org/x/tools/go/packages"
)

// A dependency is a package as its importers see it: declarations alone.
type dependency struct {
	meta      *packages.Package
	imports   map[string]*dependency // by import path
	listError *packages.Error        // the first, here or in anything it imports

	once      sync.Once
	types     *types.Package  // nil if the package cannot be had
	declError *packages.Error // the first, here or in what its declarations import
	fromC     unknowns

	linked linked
}

// declareAll type-checks those of deps that are not checked yet.
func (p *Program) declareAll(deps map[string]*dependency) {
	var wg sync.WaitGroup
	for _, dep := range deps {
		wg.Go(func() { dep.once.Do(func() { p.declare(dep) }) })
	}
	wg.Wait()
}

func (p *Program) declare(dep *dependency) {
	if dep.meta.PkgPath == "unsafe" {
		dep.types = types.Unsafe
		return
	}
	if !hasFiles(dep.meta) {
		return
	}
	u := unit{meta: dep.meta, fset: token.NewFileSet()}
	var needed map[string]*dependency
	p.withCPU(func() {
		for _, name := range dep.meta.GoFiles {
			src, err := p.readFile(name, nil)
			u.report(err)
			u.parse(name, outline(src), parser.SkipObjectResolution)
		}
		needed = prune(u.files, dep.imports)
	})
	p.declareAll(needed)
	p.withCPU(func() {
		dep.types = u.check(types.Config{IgnoreFuncBodies: true, Sizes: p.sizes}, needed, nil)
	})

	// The standard library exports nothing from C. It may use syntax newer than
	// this binary, and its other declarations still serve.
	if dep.meta.Module != nil {
		dep.fromC = u.fromC
		if len(u.errors) > 0 {
			dep.declError = &u.errors[0]
		}
	}
	for _, path := range sortedKeys(needed) {
		if dep.declError == nil {
			dep.declError = needed[path].declError
		}
	}
}

func (p *Program) withCPU(work func()) {
	p.cpus <- struct{}{}
	defer func() { <-p.cpus }()
	work()
}

// importPath returns "" for a malformed path, which the parser has reported.
func importPath(spec *ast.ImportSpec) string {
	path, _ := strconv.Unquote(spec.Path.Value)
	return path
}

// An importer serves dependencies that are already declared.
type importer map[string]*dependency

func (i importer) Import(path string) (*types.Package, error) {
	if dep := i[path]; dep != nil && dep.types != nil {
		return dep.types, nil
	}
	return nil, errors.New("package not found")
}

func sortedKeys[V any](m map[string]V) []string {
	return slices.Sorted(maps.Keys(m))
}
