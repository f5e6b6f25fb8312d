package emptyargs

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/edit"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

// keepEmpty tags a block's input omitzero, which leaves out only a nil map, and gives each call a map that is not nil.
// Blocks of other types have a nil one, and stay as they were.
func keepEmpty(c *rule.Check, m *model.Model, at ast.Node, field *types.Var) *edit.Fix {
	fix := c.Edit.NewFix(at, "Send an empty input as {}")
	decl, _ := fix.Parent(fix.Declaration(field)).(*ast.Field)
	// Other encoders may not know the option, and would send null in every block.
	if !fix.Require(decl != nil && fix.Go("go1.24") && !slices.ContainsFunc(m.Pass.Pkg.Imports(), isOtherEncoder)) {
		return fix
	}
	fix.Splice(decl.Tag.Pos(), decl.Tag.End(), strings.Replace(decl.Tag.Value, "input,omitempty", "input,omitzero", 1))
	fix.Require(strings.Contains(decl.Tag.Value, `json:"input,omitempty"`))
	fix.Account(fix.MentionsOf(field).Uses(), func(use edit.Use) bool {
		if use.Kind != edit.Written {
			return use.Expr != nil
		}
		pair, _ := use.In.(*ast.KeyValueExpr)
		if pair == nil || !isToolUse(fix.Info, fix.Parent(pair).(*ast.CompositeLit)) {
			return false
		}
		if _, isMade := pair.Value.(*ast.CompositeLit); !isMade {
			replaceNil(fix, pair.Value, field.Type())
		}
		return true
	})
	return fix
}

func isOtherEncoder(pkg *types.Package) bool {
	return pkg.Path() != "encoding/json" && pkg.Scope().Lookup("Marshal") != nil && pkg.Scope().Lookup("Valid") != nil
}

// replaceNil gives an empty map of type t for a value that is nil.
func replaceNil(fix *edit.Fix, value ast.Expr, t types.Type) {
	stmt, block := fix.Statement(value)
	_, isCompound := stmt.(*ast.IfStmt)
	fix.Require(!isCompound && fix.Pure(value) && fix.Visible(value, stmt.Pos()))
	name := fix.Text(value)
	if !isLastUse(fix, value, block) {
		name = fix.Fresh(value, "input", "object")
		fix.Before(value, name+" := "+fix.Text(value))
		fix.Replace(value, name)
	}
	fix.Before(value, "if "+name+" == nil {\n"+name+" = "+fix.Type(t, value.Pos())+"{}\n}")
}

// isLastUse reports whether value is a variable of a block that nothing names later.
func isLastUse(fix *edit.Fix, value ast.Expr, block ast.Node) bool {
	name, ok := value.(*ast.Ident)
	if !ok || !edit.Declares(block, fix.Object(name)) {
		return false
	}
	return !fix.Mentions(name).Any(func(use edit.Use) bool { return use.Pos() > name.Pos() })
}
