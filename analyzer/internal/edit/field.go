package edit

import (
	"go/ast"
	"go/types"
	"slices"
)

// AddField adds a field to a struct that the fix's file declares. rest is its type and tag.
func (f *Fix) AddField(owner types.Type, name, rest string) {
	if !f.Require(owner != nil) {
		return
	}
	fields, ok := owner.Underlying().(*types.Struct)
	if !f.Require(ok && fields.NumFields() > 0 && f.Has(fields.Field(0).Pos())) {
		return
	}
	clash, _, _ := types.LookupFieldOrMethod(owner, true, f.model.Pass.Pkg, name)
	f.Require(clash == nil && !f.shapeMatters(owner))
	for _, node := range f.Declaration(fields.Field(0)) {
		if decl, ok := node.(*ast.StructType); ok {
			if open := decl.Fields.Opening; f.line(open) < f.line(decl.Fields.List[0].Pos()) {
				f.Insert(f.lineStart(f.line(open)+1), name+" "+rest+"\n")
			} else {
				f.Insert(open+1, "\n"+name+" "+rest+"\n")
			}
			return
		}
	}
	f.Require(false)
}

// shapeMatters reports whether some code would break if the struct had one more field:
// a literal without keys, a conversion, or a second spelling of an unnamed struct.
func (f *Fix) shapeMatters(owner types.Type) (matters bool) {
	same := func(expr ast.Expr) bool {
		t := f.Info.TypeOf(expr)
		if pointer, ok := t.(*types.Pointer); ok {
			t = pointer.Elem()
		}
		return t != nil && types.IdenticalIgnoreTags(t.Underlying(), owner.Underlying())
	}
	_, unnamed := owner.(*types.Struct)
	spellings := 0
	for _, file := range f.model.Pass.Files {
		ast.Inspect(file, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.CompositeLit:
				matters = matters || same(node) && slices.ContainsFunc(node.Elts, func(element ast.Expr) bool {
					_, keyed := element.(*ast.KeyValueExpr)
					return !keyed
				})
			case *ast.CallExpr:
				matters = matters || len(node.Args) == 1 && f.Info.Types[node.Fun].IsType() && same(node.Fun)
			case *ast.StructType:
				if unnamed && same(node) {
					spellings++
				}
			}
			return !matters
		})
	}
	return matters || spellings > 1
}
