package edit

import (
	"go/ast"
	"go/token"
	"path"
	"slices"
	"strconv"
	"strings"
)

// imported returns the name under which the file imports a package, if it is visible at pos.
func (f *Fix) imported(importPath string, pos token.Pos) string {
	for _, spec := range f.file.Imports {
		if name := f.Info.PkgNameOf(spec); name != nil && name.Imported().Path() == importPath &&
			f.lookup(name.Name(), pos) == name {
			f.kept = append(f.kept, name)
			return name.Name()
		}
	}
	return ""
}

// CanImport reports whether a standard package can be named at pos.
func (f *Fix) CanImport(importPath string, pos token.Pos) bool {
	return f.imported(importPath, pos) != "" || f.lookup(packageName(importPath), pos) == nil
}

// Import returns the name of a standard package at pos, importing it if need be.
func (f *Fix) Import(importPath string, pos token.Pos) string {
	if name := f.imported(importPath, pos); name != "" {
		return name
	}
	f.Require(f.CanImport(importPath, pos))
	f.imports = append(f.imports, strconv.Quote(importPath))
	return packageName(importPath)
}

func packageName(importPath string) string { return path.Base(strings.TrimSuffix(importPath, "/v2")) }

// addImports puts the new imports in their places among the standard ones.
// Every fix that needs the same makes the same edits, so that drivers merge them.
func (f *Fix) addImports() {
	if len(f.imports) == 0 {
		return
	}
	slices.Sort(f.imports)
	f.imports = slices.Compact(f.imports)
	for _, decl := range f.file.Decls {
		decl, ok := decl.(*ast.GenDecl)
		if !ok || decl.Tok != token.IMPORT {
			break
		}
		if len(decl.Specs) > 0 && f.alone(decl.Specs[0], decl) &&
			f.line(decl.Specs[len(decl.Specs)-1].End()) < f.line(decl.Rparen) {
			f.addToGroup(decl)
			return
		}
		// The comment on an import may be cgo's preamble.
		if !decl.Lparen.IsValid() && !f.Commented(decl) {
			f.makeGroup(decl.Specs[0].(*ast.ImportSpec))
			return
		}
	}
	f.Insert(f.lineStart(f.line(f.file.Name.End())+1), "\nimport (\n"+importLines(f.imports)+")\n")
}

func importLines(specs []string) string { return "\t" + strings.Join(specs, "\n\t") + "\n" }

func isStandard(spec *ast.ImportSpec) bool {
	first, _, _ := strings.Cut(spec.Path.Value, "/")
	return !strings.Contains(first, ".")
}

// addToGroup adds the imports to the first run of lines in decl, or above it if that has no standard package.
func (f *Fix) addToGroup(decl *ast.GenDecl) {
	var run []*ast.ImportSpec
	top := func(spec *ast.ImportSpec) int {
		if spec.Doc != nil {
			return f.line(spec.Doc.Pos())
		}
		return f.line(spec.Pos())
	}
	for _, spec := range decl.Specs {
		spec := spec.(*ast.ImportSpec)
		if len(run) > 0 && top(spec) > f.line(run[len(run)-1].End())+1 {
			break
		}
		run = append(run, spec)
	}
	if !slices.ContainsFunc(run, isStandard) {
		f.Insert(f.lineStart(f.line(decl.Lparen)+1), importLines(f.imports)+"\n")
		return
	}
	for _, added := range f.imports {
		line := f.line(run[len(run)-1].End()) + 1
		if i := slices.IndexFunc(run, func(spec *ast.ImportSpec) bool { return spec.Path.Value > added }); i >= 0 {
			line = top(run[i])
		}
		f.Insert(f.lineStart(line), importLines([]string{added}))
	}
}

// makeGroup puts a lone import in parentheses with the new ones.
func (f *Fix) makeGroup(old *ast.ImportSpec) {
	text := importLines(f.imports) + "\n" + importLines([]string{f.Text(old)})
	if isStandard(old) {
		i, _ := slices.BinarySearch(f.imports, old.Path.Value)
		text = importLines(slices.Insert(slices.Clone(f.imports), i, f.Text(old)))
	}
	f.Splice(old.Pos(), old.End(), "(\n"+text+")")
}
