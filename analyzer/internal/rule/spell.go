package rule

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/edit"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/flow"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
)

// Spell returns an expression that gives v where node starts, and cannot panic there. If there is none, it spoils fix.
func Spell(fix *edit.Fix, v *model.Value, at ast.Node) string {
	s := speller{Fix: fix, at: at}
	text := s.spell(v)
	fix.Require(text != "")
	for _, name := range s.named {
		fix.Mention(name)
	}
	return text
}

// CanSpell reports whether Spell would succeed.
func CanSpell(fix *edit.Fix, v *model.Value, at ast.Node) bool {
	return (&speller{Fix: fix, at: at}).spell(v) != ""
}

type speller struct {
	*edit.Fix
	at    ast.Node
	named []*types.Var
}

// use reports whether name is in scope, and if so notes that the spelling has it.
func (s *speller) use(name *types.Var) bool {
	if !s.Sees(name, s.at.Pos()) {
		return false
	}
	s.named = append(s.named, name)
	return true
}

func (s *speller) spell(v *model.Value) string {
	if v == nil {
		return ""
	}
	names := v.Names
	if !v.IsPath() && v.Var != nil {
		names = []*types.Var{v.Var}
	}
	for _, name := range slices.Backward(names) {
		stable := name == v.Var || v.Kind == flow.Position || gotype.Is[*types.Struct](name.Type()) ||
			!s.Reassigned(name)
		if stable && (v.Type == nil || types.Identical(v.Type, name.Type())) && s.use(name) {
			return name.Name()
		}
	}
	switch v.Kind {
	case flow.Field:
		return s.field(v)
	case flow.Elem:
		if list, key := s.spell(v.Base), s.spell(v.Key); list != "" && key != "" {
			return list + "[" + key + "]"
		}
	}
	return ""
}

func (s *speller) field(v *model.Value) string {
	for _, name := range v.Base.Names {
		if v.Var == nil && v.Tag != "" && gotype.IsDocument(name.Type()) && s.use(name) {
			return fmt.Sprintf("%s.Get(%q).String()", name.Name(), v.Tag)
		}
	}
	if v.Var == nil || !v.Var.Exported() && !s.Local(v.Var) {
		return ""
	}
	// A variable has the type of an assertion, which the value does not know.
	bases := []*model.Value{v.Base}
	if v.Base.Kind == flow.Deref {
		bases = append(bases, v.Base.Base)
	}
	for _, base := range bases {
		names := base.Names
		if base.Pointer != nil {
			names = slices.Concat(names, base.Pointer.Names)
		}
		for _, name := range slices.Backward(names) {
			if types.Identical(gotype.Pointee(name.Type()), v.Owner) && s.use(name) {
				return name.Name() + "." + v.Var.Name()
			}
		}
	}
	base := bases[len(bases)-1]
	if base.Type == nil || !types.Identical(gotype.Pointee(base.Type), v.Owner) {
		return ""
	}
	// A pointer field may be nil, unless the statement goes through it anyway.
	if len(bases) > 1 && base.Kind == flow.Field && !s.followed(v.Base) {
		return ""
	}
	if text := s.spell(base); text != "" {
		return text + "." + v.Var.Name()
	}
	return ""
}

func (s *speller) followed(pointee *model.Value) bool {
	stmt, _ := s.Statement(s.at)
	switch stmt.(type) {
	case *ast.IfStmt, *ast.SwitchStmt, *ast.ForStmt, *ast.RangeStmt, *ast.TypeSwitchStmt:
		return false
	}
	return slices.ContainsFunc(pointee.Members(), func(member *model.Value) bool {
		return slices.ContainsFunc(Spellings(member), func(expr ast.Expr) bool { return edit.Contains(stmt, expr) })
	})
}
