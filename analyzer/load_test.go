package analyzer_test

import (
	"errors"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/toolcallvet/toolcallvet/analyzer"
)

// A fixture is one folder of testdata with a label.
type fixture struct {
	name     string
	dir      string
	label    []string
	packages []*packages.Package
}

// analysistest turns the module proxy off, so the fixtures' dependencies must be there already.
// Listing the group fetches only what it imports.
var downloaded = sync.OnceValue(func() error {
	dir, pattern := groupModule()
	if out, err := exec.Command("go", "-C", dir, "list", "-deps", "-test", pattern).CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, out)
	}
	return nil
})

func download(t testing.TB) {
	if err := downloaded(); err != nil {
		t.Fatal(err)
	}
}

var loaded = sync.OnceValues(func() ([]*packages.Package, error) {
	if err := downloaded(); err != nil {
		return nil, err
	}
	dir, pattern := groupModule()
	pkgs, err := packages.Load(&packages.Config{Mode: packages.LoadAllSyntax | packages.NeedModule, Dir: dir}, pattern)
	if err == nil && packages.PrintErrors(pkgs) > 0 {
		err = errors.New("the fixtures do not load")
	}
	return pkgs, err
})

func loadCases(t testing.TB) []fixture {
	pkgs, err := loaded()
	if err != nil {
		t.Fatal(err)
	}
	var labels []string
	err = filepath.WalkDir(filepath.Join(fixtures(t), *group), func(path string, _ fs.DirEntry, err error) error {
		if filepath.Base(path) == "label" {
			labels = append(labels, path)
		}
		return err
	})
	if err != nil || len(labels) == 0 {
		t.Fatalf("no fixtures: %v", err)
	}
	var cases []fixture
	for _, label := range labels {
		first, _, _ := strings.Cut(read(t, label), "\n")
		c := fixture{name: filepath.Base(filepath.Dir(label)), dir: filepath.Dir(label), label: strings.Fields(first)}
		for _, pkg := range pkgs {
			if strings.HasPrefix(pkg.GoFiles[0], c.dir+string(filepath.Separator)) {
				c.packages = append(c.packages, pkg)
			}
		}
		cases = append(cases, c)
	}
	return cases
}

func read(t testing.TB, name string) string {
	text, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// sources are the files of a package, by name.
type sources map[string]string

func sourcesOf(t testing.TB, pkg *packages.Package) sources {
	files := sources{}
	for _, name := range pkg.CompiledGoFiles {
		files[name] = read(t, name)
	}
	return files
}

type importer func(path string) (*types.Package, error)

func (i importer) Import(path string) (*types.Package, error) { return i(path) }

// importsOf finds packages among pkgs and their dependencies.
func importsOf(pkgs ...*packages.Package) importer {
	byPath := map[string]*types.Package{}
	for pkg := range packages.Postorder(pkgs) {
		byPath[pkg.PkgPath] = pkg.Types
	}
	return func(path string) (*types.Package, error) {
		if byPath[path] == nil {
			return nil, errors.New("not loaded")
		}
		return byPath[path], nil
	}
}

// check parses and type-checks files, keeping whatever errors they have.
func check(path string, files sources, imports importer) *packages.Package {
	pkg := &packages.Package{ID: path, Name: path, PkgPath: path, Fset: token.NewFileSet(), TypesSizes: types.SizesFor("gc", "amd64")}
	pkg.Module = &packages.Module{Path: "example.com/fixtures"}
	// Positions in the dependencies belong to another file set, and must not fall in these files.
	pkg.Fset.AddFile("dependencies", -1, 1<<30)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		file, _ := parser.ParseFile(pkg.Fset, name, files[name], parser.ParseComments|parser.SkipObjectResolution) // a broken file still has a tree
		pkg.Syntax = append(pkg.Syntax, file)
	}
	pkg.TypesInfo = &types.Info{
		Types:        map[ast.Expr]types.TypeAndValue{},
		Defs:         map[*ast.Ident]types.Object{},
		Uses:         map[*ast.Ident]types.Object{},
		Implicits:    map[ast.Node]types.Object{},
		Instances:    map[*ast.Ident]types.Instance{},
		Scopes:       map[ast.Node]*types.Scope{},
		Selections:   map[*ast.SelectorExpr]*types.Selection{},
		FileVersions: map[*ast.File]string{},
	}
	config := types.Config{Importer: imports, GoVersion: "go1.26", Error: func(err error) {
		if found, ok := errors.AsType[types.Error](err); ok {
			pkg.TypeErrors = append(pkg.TypeErrors, found)
		}
	}}
	pkg.Types, _ = config.Check(path, pkg.Fset, pkg.Syntax, pkg.TypesInfo) // the errors are kept above
	pkg.IllTyped = len(pkg.TypeErrors) > 0
	return pkg
}

func analyse(t testing.TB, config analyzer.Config, pkgs ...*packages.Package) []analysis.Diagnostic {
	graph, err := checker.Analyze(patterns(config), pkgs, &checker.Options{Sequential: true})
	if err != nil {
		t.Fatal(err)
	}
	var findings []analysis.Diagnostic
	for _, action := range graph.Roots {
		if action.Err != nil {
			t.Fatal(action.Err)
		}
		findings = append(findings, action.Diagnostics...)
	}
	return findings
}

// edited returns the files that edits change, formatted.
func edited(t testing.TB, fset *token.FileSet, files sources, edits []analysis.TextEdit) sources {
	slices.SortStableFunc(edits, func(a, b analysis.TextEdit) int { return int(a.Pos - b.Pos) })
	edits = slices.CompactFunc(edits, func(a, b analysis.TextEdit) bool {
		return a.Pos == b.Pos && a.End == b.End && string(a.NewText) == string(b.NewText)
	})
	changed := sources{}
	for _, edit := range slices.Backward(edits) {
		file := fset.File(edit.Pos)
		text, ok := changed[file.Name()]
		if !ok {
			text = files[file.Name()]
		}
		changed[file.Name()] = text[:file.Offset(edit.Pos)] + string(edit.NewText) + text[file.Offset(edit.End):]
	}
	for name, text := range changed {
		formatted, err := format.Source([]byte(text))
		if err != nil {
			t.Fatalf("%s: %v\n%s", name, err, text)
		}
		changed[name] = string(formatted)
	}
	return changed
}

func fixEdits(findings []analysis.Diagnostic) (edits []analysis.TextEdit) {
	for _, found := range findings {
		for _, fix := range found.SuggestedFixes {
			edits = append(edits, fix.TextEdits...)
		}
	}
	return edits
}

// fixed returns the files of pkg that the findings' fixes change.
func fixed(t testing.TB, pkg *packages.Package, findings []analysis.Diagnostic) sources {
	return edited(t, pkg.Fset, sourcesOf(t, pkg), fixEdits(findings))
}
