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
		if name := f.Info.PkgNameOf(spec); name != nil && name.Imported().Path() == importPath && f.lookup(name.Name(), pos) == name {
			f.kept = append(f.kept, name)
			return name.Name()
		}
	}
	return ""
}

// CanImport reports whether a standard package can be named at pos.
func (f *Fix) CanImport(importPath string, pos token.Pos) bool {
	return f.imported(importPath, pos) != "" || f.lookup(path.Base(importPath), pos) == nil
}

// Import returns the name of a standard package at pos, importing it if need be.
func (f *Fix) Import(importPath string, pos token.Pos) string {
	if name := f.imported(importPath, pos); name != "" {
		return name
	}
	f.Require(f.CanImport(importPath, pos))
	f.imports = append(f.imports, "\t"+strconv.Quote(importPath)+"\n")
	return path.Base(importPath)
}

// addImports makes one edit of the new imports, the same for every fix that needs them, so that drivers merge it.
func (f *Fix) addImports() {
	if len(f.imports) == 0 {
		return
	}
	slices.Sort(f.imports)
	specs := strings.Join(slices.Compact(f.imports), "")
	for _, decl := range f.file.Decls {
		decl, ok := decl.(*ast.GenDecl)
		if !ok || decl.Tok != token.IMPORT {
			break
		}
		if f.line(decl.Lparen) < f.line(decl.Rparen) {
			// gofmt sorts them into the first group.
			f.Insert(f.lineStart(f.line(decl.Lparen)+1), specs)
			return
		}
		// The comment on an import may be cgo's preamble.
		if !decl.Lparen.IsValid() && !f.Commented(decl) {
			f.Splice(decl.Specs[0].Pos(), decl.End(), "(\n"+specs+"\t"+f.Text(decl.Specs[0])+"\n)")
			return
		}
	}
	f.Insert(f.lineStart(f.line(f.file.Name.End())+1), "\nimport (\n"+specs+")\n")
}
