package replay

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/edit"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/flow"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

// renew gives each stream empty cells, if they are all in local variables.
func (r reuse) renew(c *rule.Check, at ast.Node, cells []model.Cell) *edit.Fix {
	fix := c.NewFix(at, renewTitle)
	var roots []*flow.Value
	for _, cell := range cells {
		if !r.turns.Contains(cell.Root.Born) && !slices.Contains(roots, cell.Root) {
			roots = append(roots, cell.Root)
		}
	}
	for _, root := range roots {
		variable := root.Var
		if variable == nil && root.Pointer != nil && len(root.Pointer.Names) > 0 {
			variable = root.Pointer.Names[0]
		}
		if variable == nil || variable.Kind() != types.LocalVar || edit.Body(r.turns.Node) == nil {
			return nil
		}
		// A struct may also hold what must last, such as the history.
		fix.Require(!slices.ContainsFunc(c.Stores, func(store *flow.Store) bool {
			written := model.CellOf(store.Place)
			field, _, _ := strings.Cut(written.Path, "/")
			return written.Root == root && root.Born.Seq < store.Seq && store.Value.Kind != flow.Object && field != "" &&
				!slices.ContainsFunc(cells, func(cell model.Cell) bool {
					return cell.Root == root && (cell.Path == "" || strings.HasPrefix(cell.Path, field+"/"))
				})
		}))
		r.renewVariable(fix, variable)
	}
	return fix
}

// renewVariable moves v's declaration into the loop or, if it is used outside, empties it there.
func (r reuse) renewVariable(fix *edit.Fix, v *types.Var) {
	path := fix.Declaration(v)
	var initial ast.Expr
	switch decl := path[1].(type) {
	case *ast.AssignStmt:
		fix.Require(len(decl.Lhs) == 1)
		initial = decl.Rhs[0]
	case *ast.ValueSpec:
		fix.Require(len(decl.Names) == 1)
		if len(decl.Values) > 0 {
			initial = decl.Values[0]
		}
	default:
		fix.Require(false)
	}
	reader, body := r.reading.Start.SeenFrom(r.turns, r.reading.Node), edit.Body(r.turns.Node)
	if !fix.Require((initial == nil || isEmpty(fix, initial)) && body.Pos() < reader.Pos() && reader.End() < body.End()) {
		return
	}
	decl, block := fix.Statement(path[0])
	group, _ := path[2].(*ast.GenDecl)
	if len(fix.Uses(v, body)) == len(fix.Uses(v, block)) && (group == nil || !group.Lparen.IsValid()) &&
		fix.Info.Scopes[body].Lookup(v.Name()) == nil && !fix.Commented(decl) {
		fix.Open(body, fix.Text(decl))
		fix.Remove(decl)
		return
	}
	empty := "nil"
	if initial != nil {
		empty = fix.Text(initial)
	} else if flow.Is[*types.Struct](v.Type()) {
		empty = fix.Type(v.Type(), reader.Pos()) + "{}"
	}
	fix.Require(fix.Sees(v, reader.Pos()))
	fix.Before(reader, v.Name()+" = "+empty)
}

// isEmpty reports whether expr makes a new value out of nothing but types, constants and constructors.
func isEmpty(fix *edit.Fix, expr ast.Expr) bool {
	for node := range ast.Preorder(expr) {
		if name, ok := node.(*ast.Ident); ok {
			if v, isVariable := fix.Info.Uses[name].(*types.Var); isVariable && !v.IsField() {
				return false
			}
		}
	}
	return true
}
