package edit

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/flow"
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
	if name := flow.Declaration(t); name != nil && name.Pkg() == f.model.Pass.Pkg {
		f.Require(f.lookup(name.Name(), pos) == name)
	}
	return types.TypeString(t, func(pkg *types.Package) string {
		if pkg == f.model.Pass.Pkg {
			return ""
		}
		name := f.imported(pkg.Path(), pos)
		f.Require(name != "")
		return name
	})
}

// Convert returns text, of type from, as a value of type to.
func (f *Fix) Convert(text string, from, to types.Type, pos token.Pos) string {
	if !f.Require(from != nil && to != nil) || types.AssignableTo(from, to) {
		return text
	}
	f.Require(types.ConvertibleTo(from, to) && flow.IsBasic(from, types.IsNumeric) == flow.IsBasic(to, types.IsNumeric))
	return f.Type(to, pos) + "(" + text + ")"
}

// Spell returns an expression that gives v at pos and cannot panic there.
func (f *Fix) Spell(v *flow.Value, pos token.Pos) string {
	text := f.spell(v, pos)
	f.Require(text != "")
	return text
}

// CanSpell reports whether Spell would succeed.
func (f *Fix) CanSpell(v *flow.Value, pos token.Pos) bool {
	kept := len(f.kept)
	defer func() { f.kept = f.kept[:kept] }()
	return f.spell(v, pos) != ""
}

func (f *Fix) spell(v *flow.Value, pos token.Pos) string {
	if v == nil {
		return ""
	}
	names := v.Names
	if !v.IsPath() && v.Var != nil {
		names = []*types.Var{v.Var}
	}
	for _, name := range slices.Backward(names) {
		stable := name == v.Var || v.Kind == flow.Position || !f.model.Reassigned(name) || flow.Is[*types.Struct](name.Type())
		if stable && (v.Type == nil || v.Type == name.Type() || types.Identical(v.Type, name.Type())) && f.lookup(name.Name(), pos) == name {
			f.kept = append(f.kept, name)
			return name.Name()
		}
	}
	switch v.Kind {
	case flow.Field:
		return f.spellField(v, pos)
	case flow.Elem:
		if list, key := f.spell(v.Base, pos), f.spell(v.Key, pos); list != "" && key != "" {
			return list + "[" + key + "]"
		}
	}
	return ""
}

func (f *Fix) spellField(v *flow.Value, pos token.Pos) string {
	for _, name := range v.Base.Names {
		if v.Var == nil && v.Tag != "" && flow.IsDocument(name.Type()) && f.Sees(name, pos) {
			return fmt.Sprintf("%s.Get(%q).String()", name.Name(), v.Tag)
		}
	}
	if v.Var == nil || !v.Var.Exported() && v.Var.Pkg() != f.model.Pass.Pkg {
		return ""
	}
	// A variable has the type of an assertion, which the value does not know.
	bases := []*flow.Value{v.Base}
	if v.Base.Kind == flow.Deref {
		bases = append(bases, v.Base.Base)
	}
	for _, base := range bases {
		names := base.Names
		if base.Pointer != nil {
			names = slices.Concat(names, base.Pointer.Names)
		}
		for _, name := range slices.Backward(names) {
			if types.Identical(flow.Pointee(name.Type()), v.Owner) && f.lookup(name.Name(), pos) == name {
				f.kept = append(f.kept, name)
				return name.Name() + "." + v.Var.Name()
			}
		}
	}
	base := bases[len(bases)-1]
	if base.Type == nil || !types.Identical(flow.Pointee(base.Type), v.Owner) {
		return ""
	}
	// A pointer field may be nil, unless the statement at pos goes through it anyway.
	if len(bases) > 1 && base.Kind == flow.Field && !f.followedAt(v.Base, pos) {
		return ""
	}
	if text := f.spell(base, pos); text != "" {
		return text + "." + v.Var.Name()
	}
	return ""
}

func (f *Fix) followedAt(pointee *flow.Value, pos token.Pos) bool {
	stmt, _ := f.Statement(&ast.BadExpr{From: pos, To: pos + 1})
	switch stmt.(type) {
	case *ast.IfStmt, *ast.SwitchStmt, *ast.ForStmt, *ast.RangeStmt, *ast.TypeSwitchStmt:
		return false
	}
	return slices.ContainsFunc(pointee.Members(), func(member *flow.Value) bool {
		return slices.ContainsFunc(member.Uses, func(use flow.Use) bool { return stmt.Pos() <= use.Node.Pos() && use.Node.End() <= stmt.End() })
	})
}

// Visible reports whether the variable that expr starts with means the same at pos.
func (f *Fix) Visible(expr ast.Expr, pos token.Pos) bool {
	for node := range ast.Preorder(expr) {
		if name, ok := node.(*ast.Ident); ok {
			return f.lookup(name.Name, pos) == f.Info.Uses[name]
		}
	}
	return false
}

// Sees reports whether v's name means v at pos.
func (f *Fix) Sees(v *types.Var, pos token.Pos) bool { return f.lookup(v.Name(), pos) == v }
