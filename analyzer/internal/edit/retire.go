package edit

import (
	"go/ast"
	"go/token"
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
				if object.Kind() == types.LocalVar && f.retireVariable(object) {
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

// Declaration returns the identifier that declares a variable and the nodes around it.
func (f *Fix) Declaration(v *types.Var) []ast.Node {
	return f.Path(&ast.BadExpr{From: v.Pos(), To: v.Pos() + token.Pos(len(v.Name()))})
}

func (f *Fix) retireVariable(v *types.Var) bool {
	var writes []ast.Node
	for _, use := range f.Uses(v, f.file) {
		switch parent := f.Path(use)[1].(type) {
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
		f.Remove(write)
	}
	path := f.Declaration(v)
	switch decl := path[1].(type) {
	case *ast.RangeStmt:
		f.Require(decl.Key == path[0] && decl.Value != nil)
		f.Splice(path[0].Pos(), path[0].End(), "_")
	case *ast.AssignStmt:
		f.Require(len(decl.Lhs) == 1 && f.Pure(decl.Rhs[0]))
		f.Remove(decl)
	case *ast.ValueSpec:
		f.Require(len(decl.Names) == 1 && (len(decl.Values) == 0 || f.Pure(decl.Values[0])) && len(path[2].(*ast.GenDecl).Specs) == 1)
		f.Remove(path[2])
	default:
		f.Require(false)
	}
	return true
}

// Pure reports whether evaluating expr once more, or once less, changes nothing.
func (f *Fix) Pure(expr ast.Expr) bool {
	pure := true
	ast.Inspect(expr, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.CallExpr:
			name, _ := node.Fun.(*ast.Ident)
			_, builtin := f.Info.Uses[name].(*types.Builtin)
			method, _ := node.Fun.(*ast.SelectorExpr)
			pure = pure && (builtin || f.Info.Types[node.Fun].IsType() || method != nil && slices.Contains(getters, method.Sel.Name))
		case *ast.UnaryExpr:
			pure = pure && node.Op != token.ARROW
		}
		return pure
	})
	return pure
}

var getters = []string{"Get", "String", "Bytes", "ToString", "Int"}
