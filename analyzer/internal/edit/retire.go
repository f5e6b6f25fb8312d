package edit

import (
	"go/ast"
	"go/types"
	"slices"
)

// retire removes the declarations whose last use the fix has dropped, which would not compile.
func (f *Fix) retire() {
	var done []types.Object
	for i := 0; i < len(f.dropped); i++ {
		ast.Inspect(f.dropped[i], func(node ast.Node) bool {
			name, _ := node.(*ast.Ident)
			object := f.Info.Uses[name]
			if object == nil || slices.Contains(done, object) || slices.Contains(f.kept, object) {
				return true
			}
			switch object := object.(type) {
			case *types.PkgName:
				f.Require(len(f.Uses(object, f.file)) > 0)
			case *types.Var:
				if object.Kind() == types.LocalVar && !Declares(f.dropped[i], object) && f.retireVariable(object) {
					done = append(done, object)
				}
			}
			return true
		})
	}
}

// Uses returns the uses of object inside root that the fix has left in place.
func (f *Fix) Uses(object types.Object, root ast.Node) []*ast.Ident {
	var uses []*ast.Ident
	ast.Inspect(root, func(node ast.Node) bool {
		if name, ok := node.(*ast.Ident); ok && f.Info.Uses[name] == object && !slices.Contains(f.dropped, node) {
			uses = append(uses, name)
		}
		return !slices.Contains(f.dropped, node)
	})
	return uses
}

func (f *Fix) retireVariable(v *types.Var) bool {
	var writes []ast.Node
	for _, use := range f.Uses(v, f.file) {
		switch parent := f.Parent(use).(type) {
		case *ast.IncDecStmt:
			writes = append(writes, parent)
		case *ast.AssignStmt:
			if !slices.Contains(parent.Lhs, ast.Expr(use)) {
				return false
			}
			f.Require(len(parent.Lhs) == 1 && f.Pure(parent.Rhs[0]))
			writes = append(writes, parent)
		default:
			return false
		}
	}
	for _, write := range writes {
		f.Remove(f.withGuard(write))
	}
	name := f.Declaration(v)
	switch decl := f.Parent(name).(type) {
	case *ast.RangeStmt:
		f.Require(decl.Key == name && decl.Value != nil)
		f.Splice(name.Pos(), name.End(), "_")
	case *ast.AssignStmt:
		f.Require(len(decl.Lhs) == 1 && f.Pure(decl.Rhs[0]))
		f.Remove(decl)
	case *ast.ValueSpec:
		group := f.Parent(decl).(*ast.GenDecl)
		f.Require(len(group.Specs) == 1 && len(decl.Names) == 1 && (len(decl.Values) == 0 || f.Pure(decl.Values[0])))
		f.Remove(group)
	default:
		f.Require(false)
	}
	return true
}

// withGuard returns the if statement that does nothing but guard stmt, or else stmt.
func (f *Fix) withGuard(stmt ast.Node) ast.Node {
	test, ok := f.Parent(f.Parent(stmt)).(*ast.IfStmt)
	if !ok || test.Init != nil || test.Else != nil || len(test.Body.List) != 1 {
		return stmt
	}
	if _, isElse := f.Parent(test).(*ast.IfStmt); isElse || !f.Pure(test.Cond) {
		return stmt
	}
	return test
}
