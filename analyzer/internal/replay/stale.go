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

// checkStale reports a buffer that a loop fills from one stream after another.
// join is nil for an SDK's accumulator.
func checkStale(c *rule.Check, buffer, chunk *flow.Value, at flow.Point, join *model.Move) {
	stream := model.Opened(chunk)
	if stream == nil || buffer.Kind == flow.Choice || join != nil && (join.At.Slot == nil || c.SlotKey(join).Basis != model.ByIndex) {
		return
	}
	turns, reading := stream.Born.Scope.Repeater(), chunk.Root().Born.Scope.Repeater()
	cell, table := model.CellOf(buffer), buffer
	if join != nil {
		table = join.At.Table()
	}
	if turns == nil || turns == reading || reading == nil || turns.Kind != flow.Loop || turns.Contains(cell.Root.Born) || !turns.Contains(at) ||
		join == nil && strings.Contains(cell.Path, "[]") || !goesRound(turns, reading, cell) {
		return
	}
	if slices.ContainsFunc(c.Restarts(cell, turns), func(store *flow.Store) bool {
		if join == nil {
			return store.Op != flow.Clobber
		}
		// Within the stream, slots are made and written back; that empties nothing.
		return store.Op == flow.Delete || !reading.Contains(store.Point) || store.Place == table && !store.Knows(func(fact *flow.Fact) bool { return fact.Lacks() == table }) ||
			store.Knows(func(fact *flow.Fact) bool { return c.Is(join.Part.Call, model.ID, model.Name)(fact.Filled()) })
	}) || lent(c, model.CellOf(table), turns) {
		return
	}
	effect := "its arguments are appended to the last one's"
	node := ast.Node(nil)
	if join != nil {
		node = join.Node
	} else {
		effect = "it is dropped or joined to the last one"
		node = c.Calls[slices.IndexFunc(c.Calls, func(call *flow.Call) bool { return call.Point == at })].Node
	}
	c.Report(node, renew(c, node, table, turns, reading), "%s is not reset when the loop on line %d opens another stream, so %s",
		rule.Quote(table), c.Model.Pass.Fset.Position(turns.Node.Pos()).Line, effect)
}

// lent is like Lent, but trusts the methods of an SDK's accumulator not to reset it.
func lent(c *rule.Check, cell model.Cell, turns *flow.Scope) bool {
	feeds := c.Feeds()
	if !slices.ContainsFunc(feeds, func(feed model.Feed) bool { return model.CellOf(feed.Recv) == cell }) {
		return c.Lent(cell, turns)
	}
	return slices.ContainsFunc(c.Calls, func(call *flow.Call) bool {
		return turns.Contains(call.Point) && call.Recv != nil && model.CellOf(call.Recv) != cell && model.CellOf(call.Recv).Covers(cell) && call.Package() == c.Model.Pass.Pkg.Path()
	})
}

// goesRound reports whether turns may start again after reading has put something in cell.
func goesRound(turns, reading *flow.Scope, cell model.Cell) bool {
	return slices.ContainsFunc(turns.Again, func(again flow.Point) bool {
		return again.Seq > reading.Start.Seq && !slices.ContainsFunc(again.FactsSince(reading.Start), func(fact *flow.Fact) bool {
			// A retry may be made only while nothing has arrived.
			lacked := fact.Lacks()
			if lacked != nil && flow.TypeName(lacked.Type) != "error" && lacked.Type != nil {
				return true
			}
			return fact.Cond.Kind != flow.Operation && fact.Cond.Kind != flow.Result && fact.Cond.Kind != flow.Present && !fact.Holds
		})
	})
}

// renew gives each stream an empty accumulator, if that is a local variable.
func renew(c *rule.Check, at ast.Node, table *flow.Value, turns, reading *flow.Scope) *edit.Fix {
	if table.IsPath() || table.Var == nil || table.Var.Kind() != types.LocalVar {
		return nil
	}
	fix := c.NewFix(at, "Start each stream with an empty accumulator")
	decl, _ := fix.Statement(fix.Declaration(table.Var)[0])
	var initial ast.Expr
	switch decl := decl.(type) {
	case *ast.AssignStmt:
		fix.Require(len(decl.Lhs) == 1)
		initial = decl.Rhs[0]
	case *ast.DeclStmt:
		spec := fix.Declaration(table.Var)[1].(*ast.ValueSpec)
		fix.Require(len(spec.Names) == 1)
		if len(spec.Values) > 0 {
			initial = spec.Values[0]
		}
	}
	// The statement of the outer loop's own function that reads the stream.
	reader := reading.Node
	for scope := reading; scope != turns; scope = scope.Parent {
		if scope.Call != nil {
			reader = scope.Call
		}
	}
	body := edit.Body(turns.Node)
	if !fix.Require(body != nil && (initial == nil || isEmpty(fix, initial)) && fix.Has(reader.Pos())) {
		return nil
	}
	uses := fix.Uses(table.Var, fix.Path(decl)[1])
	inside := len(fix.Uses(table.Var, body)) == len(uses)
	group, grouped := decl.(*ast.DeclStmt)
	if inside && (!grouped || !group.Decl.(*ast.GenDecl).Lparen.IsValid()) && fix.Info.Scopes[body].Lookup(table.Var.Name()) == nil && !fix.Commented(decl) {
		fix.Open(body, fix.Text(decl))
		fix.Remove(decl)
		return fix
	}
	empty := "nil"
	if initial != nil {
		empty = fix.Text(initial)
	} else if flow.Is[*types.Struct](table.Var.Type()) {
		empty = fix.Type(table.Var.Type(), reader.Pos()) + "{}"
	}
	fix.Before(reader, fix.Spell(table, reader.Pos())+" = "+empty)
	return fix
}

// isEmpty reports whether expr makes a new, empty value out of nothing but types and constants.
func isEmpty(fix *edit.Fix, expr ast.Expr) bool {
	for node := range ast.Preorder(expr) {
		if name, ok := node.(*ast.Ident); ok {
			if _, isVariable := fix.Info.Uses[name].(*types.Var); isVariable {
				return false
			}
		}
	}
	return fix.Pure(expr)
}
