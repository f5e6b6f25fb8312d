package replay

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/edit"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/flow"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

// A step is one of two writes of the same text.
type step struct {
	flow.Point
	node ast.Node
}

// dropRepeat removes the write that does not always run or, if both do, the second.
// It returns where the function that makes both writes makes the second.
func dropRepeat(c *rule.Check, first, second step, buffer model.Cell) (ast.Node, *edit.Fix) {
	common := first.Scope
	for !common.Contains(second.Point) {
		common = common.Parent
	}
	one, other := first.SeenFrom(common, first.node), second.SeenFrom(common, second.node)
	fix := c.NewFix(other, "Drop the repeat")
	drop, direct := other, other == second.node
	if !first.Dominates(second.Point) {
		drop, direct = one, one == first.node
		// What stands between the two must not need the first.
		for _, slot := range c.Subscripts {
			fix.Require(!model.CellOf(slot).Covers(buffer) || !slices.ContainsFunc(slot.Uses, func(use flow.Use) bool {
				return first.Seq < use.Seq && one.End() < use.Node.Pos() && use.Node.End() < other.Pos() && !direct
			}))
		}
	}
	// A helper may do more than append, which is lost unless the other call does it too.
	fix.Require(direct || first.node == second.node)
	stmt, block := fix.Statement(fix.Whole(drop))
	if body, ok := block.(*ast.BlockStmt); ok && len(body.List) == 1 {
		if test, ok := fix.Path(body)[1].(*ast.IfStmt); ok && test.Else == nil && test.Init == nil && fix.Pure(test.Cond) {
			stmt = test
		}
	}
	fix.Remove(stmt)
	return other, fix
}

// seedEmpty starts the slot without the text that join adds.
func seedEmpty(c *rule.Check, seed, join *model.Move) *edit.Fix {
	fix := c.NewFix(join.Node, "Start the call with empty arguments")
	fix.Require(seed.Scope.Function().Contains(join.Point) || seed.Scope.Function().Parent != nil && onlyCaller(c, seed))
	if seed.Part.Role == model.Args {
		if element, ok := seed.Node.(*ast.KeyValueExpr); ok {
			fix.RemoveElement(element)
		} else if _, isBuffer := seed.Node.(*ast.CallExpr); isBuffer && flow.IsBuilder(seed.Place.Type) {
			fix.Replace(seed.Expr, emptyText(fix.Info.TypeOf(seed.Expr)))
		} else if assign, ok := seed.Node.(*ast.AssignStmt); fix.Require(ok && len(assign.Lhs) == 1) {
			fix.Remove(assign)
		}
		return fix
	}
	// A struct copy: blank the arguments in it, which must be its own and not behind a pointer.
	path := ""
	for step := join.Part.Value; step != seed.Part.Value; step = step.Base {
		if !fix.Require(step.Kind == flow.Field && step.Var != nil) {
			return nil
		}
		path = "." + step.Var.Name() + path
	}
	empty := emptyText(join.Part.Value.Type)
	expr, address := seed.Expr, ""
	if seed.Place.Kind == flow.Variable && seed.Place.Var != nil {
		if assign, ok := seed.Node.(*ast.AssignStmt); ok && !readsFrom(join, seed.Place.Var, fix) {
			fix.After(fix.Whole(assign), seed.Place.Var.Name()+path+" = "+empty)
			return fix
		}
		// The fragment's own variable is filed, so file a copy.
		if filed := seed.Place.Homes; fix.Require(len(filed) == 1) {
			expr = filed[0].Expr
		}
	}
	if pointer, ok := expr.(*ast.UnaryExpr); ok && pointer.Op == token.AND {
		expr, address = pointer.X, "&"
		fix.Splice(pointer.Pos(), pointer.X.Pos(), "")
	}
	if !fix.Require(expr != nil && flow.Is[*types.Struct](fix.Info.TypeOf(expr))) {
		return nil
	}
	name := fix.Fresh(expr, "first", "seed")
	fix.Before(expr, fmt.Sprintf("%s := %s\n%[1]s%[3]s = %s", name, fix.Text(expr), path, empty))
	fix.Replace(expr, address+name)
	return fix
}

func emptyText(t types.Type) string {
	if flow.IsBasic(t, types.IsString) {
		return `""`
	}
	return "nil"
}

// onlyCaller reports whether the helper that seeds the slot is called from one place.
func onlyCaller(c *rule.Check, seed *model.Move) bool {
	decl, ok := seed.Scope.Function().Node.(*ast.FuncDecl)
	return ok && !decl.Name.IsExported() && c.Model.Callers(decl) == 1
}

func readsFrom(join *model.Move, v *types.Var, fix *edit.Fix) bool {
	return join.Expr != nil && len(fix.Uses(v, join.Expr)) > 0
}

// freshAccumulator finds the call that feeds item back, and passes it an empty map in the place of table.
func freshAccumulator(c *rule.Check, move *model.Move, item *flow.Store, table *flow.Value) (ast.Node, *edit.Fix) {
	var feeds *flow.Scope
	for scope := move.Scope; !scope.Contains(item.Point); scope = scope.Parent {
		if scope.Call != nil {
			feeds = scope
		}
	}
	if feeds == nil {
		return move.Node, nil
	}
	fix := c.NewFix(feeds.Call, "Pass an empty accumulator")
	i := slices.Index(feeds.Args, table) - (len(feeds.Args) - len(feeds.Call.Args))
	if fix.Require(i >= 0 && slices.Contains(feeds.Args, table) && edit.KeyType(table.Type) != nil) {
		fix.Replace(feeds.Call.Args[i], fix.Type(fix.Info.TypeOf(feeds.Call.Args[i]), feeds.Call.Pos())+"{}")
	}
	return feeds.Call, fix
}

// A buffer is the target of an append, as the source writes it.
type buffer struct {
	text    string
	typ     types.Type
	content string // an expression of type string
	empty   string // a statement
}

func bufferOf(fix *edit.Fix, move *model.Move) buffer {
	var expr ast.Expr
	switch node := move.Node.(type) {
	case *ast.AssignStmt:
		expr = node.Lhs[0]
	case *ast.CallExpr:
		if stmt, _ := fix.Statement(node); flow.Is[*types.Slice](fix.Info.TypeOf(node)) {
			if assign, ok := stmt.(*ast.AssignStmt); ok && len(assign.Lhs) == 1 {
				expr = assign.Lhs[0]
			}
		} else if method, ok := node.Fun.(*ast.SelectorExpr); ok && len(node.Args) == 1 {
			expr = method.X
		}
	}
	if !fix.Require(expr != nil && move.Expr != nil) {
		return buffer{}
	}
	if !flow.Is[*types.Slice](fix.Info.TypeOf(expr)) {
		fix.Whole(move.Node)
	}
	b := buffer{text: fix.Text(expr), typ: fix.Info.TypeOf(expr)}
	switch {
	case flow.IsBuilder(b.typ):
		b.content, b.empty = b.text+".String()", b.text+".Reset()"
	case flow.IsBytes(b.typ):
		b.content, b.empty = "string("+b.text+")", b.text+" = nil"
	case flow.Is[*types.Slice](b.typ):
		b.empty = b.text + " = nil"
	case fix.Require(flow.IsBasic(b.typ, types.IsString)):
		b.content, b.empty = b.text, b.text+` = ""`
	}
	return b
}

// replaceInstead empties the buffer before it takes the whole arguments, if the event has them.
func replaceInstead(c *rule.Check, move *model.Move) *edit.Fix {
	fix := c.NewFix(move.Node, "Replace the fragments with the whole")
	b := bufferOf(fix, move)
	if !fix.Require(b.typ != nil) {
		return nil
	}
	known := move.Knows(func(fact *flow.Fact) bool { return fact.Filled() == move.Part.Value })
	cond := ""
	if !known {
		cond = notEmpty(fix, move)
	}
	assign, _ := move.Node.(*ast.AssignStmt)
	switch {
	case assign != nil && assign.Tok == token.ADD_ASSIGN:
		fix.Splice(assign.TokPos, assign.TokPos+1, "")
		if !known {
			fix.Guard(assign, cond)
		}
	case known:
		fix.Before(move.Node, b.empty)
	default:
		fix.Before(move.Node, fmt.Sprintf("if %s {\n%s\n}", cond, b.empty))
	}
	return fix
}

// notEmpty returns a test that the text which move appends is not empty.
func notEmpty(fix *edit.Fix, move *model.Move) string {
	expr := move.Expr
	if assign, ok := move.Node.(*ast.AssignStmt); ok && assign.Tok == token.ASSIGN {
		switch whole := expr.(type) {
		case *ast.CallExpr:
			expr = whole.Args[len(whole.Args)-1]
		case *ast.BinaryExpr:
			expr = whole.Y
		}
	}
	fix.Require(fix.Pure(expr))
	if flow.IsBasic(fix.Info.TypeOf(expr), types.IsString) {
		return fix.Text(expr) + ` != ""`
	}
	return "len(" + fix.Text(expr) + ") > 0"
}

// dropPlaceholder lets the first real text replace the {}, which a tool without parameters keeps.
func dropPlaceholder(c *rule.Check, at ast.Node, join *model.Move) *edit.Fix {
	fix := c.NewFix(at, "Drop the {} when the first fragment arrives")
	if b := bufferOf(fix, join); fix.Require(b.content != "") {
		fix.Before(join.Node, fmt.Sprintf("if %s && %s == \"{}\" {\n%s\n}", notEmpty(fix, join), b.content, b.empty))
	}
	return fix
}
