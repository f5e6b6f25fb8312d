package edit

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
)

// AddField adds a field to a struct that the fix's file declares. rest is its type and tag.
// The struct must not be compared or printed, nor encoded if the field would show.
func (f *Fix) AddField(owner types.Type, name, rest string) {
	fields := Fields(owner)
	if !f.Require(len(fields) > 0 && f.Has(fields[0].Pos())) {
		return
	}
	f.Require(!f.hasMember(owner, name) && !f.spelledOut(owner))
	f.Account(f.WholeUses(owner), func(use Use) bool {
		return use.Is(Copied, Written, Decoded, Sorted) || use.Kind == Encoded && !ast.IsExported(name)
	})
	decl := Enclosing[*ast.StructType](f, f.Declaration(fields[0]))
	if !f.Require(decl != nil) {
		return
	}
	if open := decl.Fields.Opening; f.line(open) < f.line(decl.Fields.List[0].Pos()) {
		f.Insert(f.lineStart(f.line(open)+1), name+" "+rest+"\n")
	} else {
		f.Insert(open+1, "\n"+name+" "+rest+"\n")
	}
}

// hasMember reports whether the name is taken in owner, or in a struct that embeds it.
func (f *Fix) hasMember(owner types.Type, name string) bool {
	taken := func(t types.Type) bool {
		member, _, _ := types.LookupFieldOrMethod(t, true, f.pass.Pkg, name)
		return member != nil
	}
	return taken(owner) || slices.ContainsFunc(f.typeIndex().embedders, func(outer types.Type) bool {
		return taken(outer) && slices.ContainsFunc(Fields(outer), func(field *types.Var) bool {
			return field.Embedded() && types.Identical(gotype.Pointee(field.Type()), owner)
		})
	})
}

// spelledOut reports whether some code lists the struct's fields, and would break if it had one more:
// a literal without keys, a conversion, a second spelling of an unnamed struct, or a file that has no types.
func (f *Fix) spelledOut(owner types.Type) bool {
	if named, ok := types.Unalias(owner).(*types.Named); ok && f.excludedMention(named.Obj().Name()) {
		return true
	}
	same := func(expr ast.Expr) bool {
		t := gotype.Pointee(f.Info.TypeOf(expr))
		return t != nil && types.IdenticalIgnoreTags(t.Underlying(), owner.Underlying())
	}
	_, unnamed := owner.(*types.Struct)
	for _, expr := range f.typeIndex().shapes {
		switch expr := expr.(type) {
		case *ast.CompositeLit:
			if same(expr) {
				return true
			}
		case *ast.CallExpr:
			if same(expr.Fun) {
				return true
			}
		case *ast.StructType:
			if unnamed && same(expr) && !Declares(expr, Fields(owner)[0]) {
				return true
			}
		}
	}
	return false
}

func isPair(element ast.Expr) bool {
	_, ok := element.(*ast.KeyValueExpr)
	return ok
}
