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
		needed = pruneImports(u.files, dep.imports)
	})
	p.declareAll(needed)
	p.withCPU(func() {
		dep.types = u.check(types.Config{IgnoreFuncBodies: true, Sizes: p.sizes}, needed, nil)
	})

	// The standard library may use syntax newer than this binary, and its
	// other declarations still serve.
	if len(u.errors) > 0 && dep.meta.Module != nil {
		dep.declError = &u.errors[0]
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

// pruneImports removes from files the imports that only function bodies used,
// and returns the others.
func pruneImports(files []*ast.File, imports map[string]*dependency) map[string]*dependency {
	needed := map[string]*dependency{}
	for _, file := range files {
		qualifiers := map[string]bool{".": true}
		ast.Inspect(file, func(node ast.Node) bool {
			if sel, ok := node.(*ast.SelectorExpr); ok {
				if name, ok := sel.X.(*ast.Ident); ok {
					qualifiers[name.Name] = true
				}
			}
			return true
		})
		for _, decl := range file.Decls {
			decl, ok := decl.(*ast.GenDecl)
			if !ok || decl.Tok != token.IMPORT {
				break
			}
			decl.Rparen = decl.End() - 1 // or End would look for the last spec
			decl.Specs = slices.DeleteFunc(decl.Specs, func(node ast.Spec) bool {
				spec := node.(*ast.ImportSpec)
				dep := imports[importPath(spec)]
				if dep == nil {
					return false
				}
				name := dep.meta.Name
				if spec.Name != nil {
					name = spec.Name.Name
				}
				if qualifiers[name] {
					needed[importPath(spec)] = dep
				}
				return !qualifiers[name]
			})
		}
	}
	return needed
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
