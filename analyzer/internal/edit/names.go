package edit

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
)

func (f *Fix) lookup(name string, pos token.Pos) types.Object {
	scope := f.Info.Scopes[f.file]
	if scope == nil || scope.Innermost(pos) == nil {
		return nil
	}
	_, object := scope.Innermost(pos).LookupParent(name, pos)
	return object
}

// Fresh returns a name to declare beside the statement that holds node: one that shadows
// nothing, and that nothing there shadows.
func (f *Fix) Fresh(node ast.Node, candidates ...string) string {
	stmt, block := f.Statement(node)
	used := slices.Clone(f.taken[block])
	for outer, names := range f.taken {
		if outer.Pos() < block.End() && block.Pos() < outer.End() {
			used = append(used, names...)
		}
	}
	ast.Inspect(block, func(inner ast.Node) bool {
		if name, ok := inner.(*ast.Ident); ok && name.Pos() >= stmt.Pos() {
			used = append(used, name.Name)
		}
		return true
	})
	for n := 0; ; n++ {
		name := candidates[0] + strconv.Itoa(n-len(candidates)+2)
		if n < len(candidates) {
			name = candidates[n]
		}
		if !slices.Contains(used, name) && f.lookup(name, stmt.Pos()) == nil {
			f.taken[block] = append(f.taken[block], name)
			return name
		}
	}
}

// Builtin returns name, spoiling the fix if something hides the predeclared meaning at pos.
func (f *Fix) Builtin(name string, pos token.Pos) string {
	f.Require(f.lookup(name, pos) == types.Universe.Lookup(name))
	return name
}

// Type returns t as it is written at pos.
func (f *Fix) Type(t types.Type, pos token.Pos) string {
	if !f.Require(t != nil) {
		return ""
	}
	if named, ok := types.Unalias(gotype.Pointee(t)).(*types.Named); ok && f.Local(named.Obj()) {
		f.Require(f.lookup(named.Obj().Name(), pos) == named.Obj())
	}
	return types.TypeString(t, func(pkg *types.Package) string {
		if pkg == f.pass.Pkg {
			return ""
		}
		name := f.imported(pkg.Path(), pos)
		f.Require(name != "")
		return name
	})
}

// Constant returns the name of a constant as it is written at pos, or "" if it has none there.
func (f *Fix) Constant(named *types.Const, pos token.Pos) string {
	if f.lookup(named.Name(), pos) == named {
		return named.Name()
	}
	if pkg := f.imported(named.Pkg().Path(), pos); pkg != "" && named.Exported() {
		return pkg + "." + named.Name()
	}
	return ""
}

// Zero returns the zero value of t as it is written at pos.
func (f *Fix) Zero(t types.Type, pos token.Pos) string {
	f.Require(!gotype.Is[*types.Basic](t))
	if gotype.Is[*types.Struct](t) || gotype.Is[*types.Array](t) {
		return f.Type(t, pos) + "{}"
	}
	return "nil"
}

// Convert returns text, of type from, as a value of type to.
func (f *Fix) Convert(text string, from, to types.Type, pos token.Pos) string {
	if !f.Require(from != nil && to != nil) || types.AssignableTo(from, to) {
		return text
	}
	f.Require(types.ConvertibleTo(from, to) && gotype.IsBasic(from, types.IsNumeric) == gotype.IsBasic(to,
		types.IsNumeric))
	return f.Type(to, pos) + "(" + text + ")"
}

// Visible reports whether all the variables of expr mean the same at pos.
func (f *Fix) Visible(expr ast.Expr, pos token.Pos) bool {
	return !slices.ContainsFunc(f.Variables(expr), func(v *types.Var) bool { return !f.Sees(v, pos) })
}

// Sees reports whether v's name means v at pos.
func (f *Fix) Sees(v *types.Var, pos token.Pos) bool { return f.lookup(v.Name(), pos) == v }

// Mention returns the name of v, for use in new text.
func (f *Fix) Mention(v *types.Var) string {
	f.kept = append(f.kept, v)
	return v.Name()
}

// Reassigned reports whether v is given a value after its declaration, or its address is taken.
func (e *Editor) Reassigned(v *types.Var) bool {
	return slices.ContainsFunc(e.mentionsOf(v), func(name *ast.Ident) bool {
		address, _ := e.Parent(name).(*ast.UnaryExpr)
		use := e.UseOf(name)
		return name.Pos() != v.Pos() &&
			(use.Kind == Written && use.Expr == name || address != nil && address.Op == token.AND)
	})
}

// Local reports whether object belongs to the package that is being fixed.
func (e *Editor) Local(object types.Object) bool { return object.Pkg() == e.pass.Pkg }
