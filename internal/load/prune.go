package load

import (
	"go/ast"
	"go/token"
	"slices"
)

// prune removes from files what no importer can see: the declarations that no
// exported one leads to, and the imports that then go unused. It returns the
// imports that remain. Going by names alone errs towards keeping too much.
func prune(files []*ast.File, imports map[string]*dependency) map[string]*dependency {
	kept := reachable(files)
	needed := map[string]*dependency{}
	for _, file := range files {
		file.Decls = slices.DeleteFunc(file.Decls, func(decl ast.Decl) bool { return !kept[decl] && !isImport(decl) })
		for _, decl := range file.Decls {
			if decl, ok := decl.(*ast.GenDecl); ok && decl.Tok != token.IMPORT && decl.Tok != token.CONST {
				decl.Specs = slices.DeleteFunc(decl.Specs, func(spec ast.Spec) bool { return !kept[spec] })
			}
		}
		pruneImports(file, imports, needed)
	}
	return needed
}

func isImport(decl ast.Decl) bool {
	general, ok := decl.(*ast.GenDecl)
	return ok && general.Tok == token.IMPORT
}

// reachable returns the declarations, and the specs of types and variables,
// that exported names depend on.
func reachable(files []*ast.File) map[ast.Node]bool {
	type part struct {
		decl ast.Decl
		node ast.Node // decl, or one of its specs
	}
	unseen := map[string][]part{}
	var work []part
	for _, file := range files {
		for _, decl := range file.Decls {
			declaredNames(decl, func(name *ast.Ident, node ast.Node) {
				if name.IsExported() {
					work = append(work, part{decl, node})
				} else if name.Name != "_" {
					unseen[name.Name] = append(unseen[name.Name], part{decl, node})
				}
			})
		}
	}
	kept := map[ast.Node]bool{}
	for len(work) > 0 {
		next := work[len(work)-1]
		work = work[:len(work)-1]
		if kept[next.node] {
			continue
		}
		kept[next.decl], kept[next.node] = true, true
		inspectUses(next.node, func(name *ast.Ident) {
			work = append(work, unseen[name.Name]...)
			delete(unseen, name.Name)
		})
	}
	return kept
}

// declaredNames pairs each name in decl with the syntax that it cannot do
// without. A method goes with its receiver's type, and a constant, because of
// iota, with its whole group.
func declaredNames(decl ast.Decl, yield func(*ast.Ident, ast.Node)) {
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		if decl.Recv == nil {
			yield(decl.Name, decl)
		} else {
			inspectUses(decl.Recv, func(name *ast.Ident) { yield(name, decl) })
		}
	case *ast.GenDecl:
		for _, spec := range decl.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				yield(spec.Name, spec)
			case *ast.ValueSpec:
				for _, name := range spec.Names {
					if decl.Tok == token.CONST {
						yield(name, decl)
					} else {
						yield(name, spec)
					}
				}
			}
		}
	}
}

// inspectUses visits the identifiers in root, but for the names of fields and parameters.
func inspectUses(root ast.Node, visit func(*ast.Ident)) {
	ast.Inspect(root, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Ident:
			visit(node)
		case *ast.Field:
			inspectUses(node.Type, visit)
			return false
		}
		return true
	})
}

// pruneImports removes the imports that file does not use, and adds the others to needed.
func pruneImports(file *ast.File, imports, needed map[string]*dependency) {
	qualifiers := map[string]bool{".": true}
	ast.Inspect(file, func(node ast.Node) bool {
		if sel, ok := node.(*ast.SelectorExpr); ok {
			if name, ok := sel.X.(*ast.Ident); ok {
				qualifiers[name.Name] = true
			}
		}
		return true
	})
	unused := func(node ast.Spec) bool {
		spec, ok := node.(*ast.ImportSpec)
		if !ok || imports[importPath(spec)] == nil {
			return false
		}
		dep := imports[importPath(spec)]
		name := dep.meta.Name
		if spec.Name != nil {
			name = spec.Name.Name
		}
		if qualifiers[name] {
			needed[importPath(spec)] = dep
		}
		return !qualifiers[name]
	}
	file.Decls = slices.DeleteFunc(file.Decls, func(decl ast.Decl) bool {
		general, ok := decl.(*ast.GenDecl)
		if ok {
			general.Specs = slices.DeleteFunc(general.Specs, unused)
		}
		return ok && len(general.Specs) == 0
	})
}
