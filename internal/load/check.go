package load

import (
	"cmp"
	"context"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"go/version"
	"os"
	"slices"

	"golang.org/x/tools/go/packages"

	"github.com/toolcallvet/toolcallvet/internal/relevance"
)

// A Package has syntax and types, as complete as its Errors allow. The Program
// keeps no reference to it.
type Package struct {
	*packages.Package
	// Source holds the text that was checked, by absolute path.
	Source map[string][]byte

	program *Program
}

// Relevant reports whether meta, one of p.Packages, can hold a finding. The
// contents in edited, by absolute path, replace those on disk.
func (p *Program) Relevant(meta *packages.Package, edited map[string][]byte) bool {
	return slices.ContainsFunc(meta.GoFiles, func(name string) bool {
		src, err := p.readFile(name, edited)
		return err != nil || relevance.Mentions(src)
	})
}

// dependencyPositions is reserved at the start of each FileSet, so that no
// position in a dependency falls inside a file of the package being checked.
const dependencyPositions = 1 << 30

// Check parses and type-checks meta, one of p.Packages. The contents in edited,
// by absolute path, replace those of its own files; they may add imports.
func (p *Program) Check(ctx context.Context, meta *packages.Package, edited map[string][]byte) *Package {
	u := unit{meta: meta, fset: token.NewFileSet(), errors: slices.Clone(meta.Errors)}
	u.fset.AddFile("", -1, dependencyPositions)
	source := map[string][]byte{}
	for _, name := range meta.GoFiles {
		src, err := p.readFile(name, edited)
		u.report(err)
		source[name] = src
		u.parse(name, src, parser.ParseComments|parser.SkipObjectResolution)
	}

	paths := importPaths(u.files)
	imports := p.resolve(ctx, meta, paths)
	p.declareAll(imports)
	for _, path := range paths {
		if dep := imports[path]; dep != nil {
			if err := cmp.Or(dep.listError, dep.declError); err != nil && !slices.Contains(u.errors, *err) {
				u.errors = append(u.errors, *err)
			}
		}
	}
	if p.ModuleError != nil {
		u.errors = slices.Insert(u.errors, 0, packages.Error{Msg: p.ModuleError.Error(), Kind: packages.ListError})
	}

	// Growing these maps takes a sixth of the check. The divisors are typical bytes of source per entry.
	size := u.fset.Base() - dependencyPositions
	pkg := *meta
	pkg.TypesInfo = &types.Info{
		Types:        make(map[ast.Expr]types.TypeAndValue, size/10),
		Instances:    map[*ast.Ident]types.Instance{},
		Defs:         map[*ast.Ident]types.Object{},
		Uses:         make(map[*ast.Ident]types.Object, size/14),
		Implicits:    map[ast.Node]types.Object{},
		Selections:   map[*ast.SelectorExpr]*types.Selection{},
		Scopes:       map[ast.Node]*types.Scope{},
		FileVersions: map[*ast.File]string{},
	}
	pkg.Types = u.check(types.Config{GoVersion: p.language(meta), Sizes: p.sizes}, imports, pkg.TypesInfo)
	pkg.Fset, pkg.Syntax, pkg.TypesSizes = u.fset, u.files, p.sizes
	pkg.Errors, pkg.TypeErrors, pkg.IllTyped = u.errors, u.typeErrors, len(u.errors) > 0
	return &Package{Package: &pkg, Source: source, program: p}
}

func (p *Program) readFile(name string, edited map[string][]byte) ([]byte, error) {
	if src, ok := edited[name]; ok {
		return src, nil
	}
	if src, ok := p.config.Overlay[name]; ok {
		return src, nil
	}
	return os.ReadFile(name)
}

// language returns the Go version that the compiler would hold meta to.
func (p *Program) language(meta *packages.Package) string {
	if meta.Module == nil {
		return version.Lang(p.GoVersion)
	}
	const withoutGoLine = "1.16"
	return "go" + cmp.Or(meta.Module.GoVersion, withoutGoLine)
}

func importPaths(files []*ast.File) []string {
	var paths []string
	for _, file := range files {
		for _, spec := range file.Imports {
			paths = append(paths, importPath(spec))
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}
