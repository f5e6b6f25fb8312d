package wrongindex

import (
	"cmp"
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

const useIndex = "Use the fragment's index"

// An indexer writes the statements that put a fragment's index in a variable.
type indexer struct {
	*edit.Fix
	text string     // gives the index
	typ  types.Type // of text
	pos  token.Pos
}

// findIndex spells call's index at pos, adding the field to a wire struct that lacks it.
func findIndex(c *rule.Check, fix *edit.Fix, call *model.Call, pos token.Pos) (x indexer, advice string) {
	x = indexer{Fix: fix, pos: pos}
	if index := c.Member(call, model.Index); index != nil {
		x.text, x.typ = fix.Spell(index, pos), index.Type
		fix.Require(x.typ != nil)
		return x, "; use " + rule.Quote(index)
	}
	owner := flow.Pointee(call.Value.Type)
	if !fix.Require(call.Raw && call.Dialect == model.Chat && flow.StructOf(owner) != nil && flow.StructOf(owner).Tag(0) != "") {
		return x, ""
	}
	x.text, x.typ = fix.Spell(call.Value, pos)+".Index", types.NewPointer(types.Typ[types.Int])
	fix.AddField(owner, "Index", "*int `json:\"index,omitempty\"`")
	// A decoded index would go back out with the call.
	fix.Require(!c.Model.ServesRequests(owner))
	return x, fmt.Sprintf("; give %s the field Index *int `json:\"index,omitempty\"` and use it", cmp.Or(flow.TypeName(owner), "the fragment's struct"))
}

func (x indexer) optional() bool { return flow.Is[*types.Pointer](x.typ) }

// override returns a statement that sets name to the index if there is one.
func (x indexer) override(name string, to types.Type) string {
	return fmt.Sprintf("if %s != nil {\n%s = %s\n}", x.text, name, x.Convert("*"+x.text, flow.Pointee(x.typ), to, x.pos))
}

// declare returns statements that declare name as the index, or as fallback if there is none.
func (x indexer) declare(name string, to types.Type, fallback func() string) string {
	if !x.optional() {
		return name + " := " + x.Convert(x.text, x.typ, to, x.pos)
	}
	return name + " := " + fallback() + "\n" + x.override(name, to)
}

// rekey makes the loop over a chunk's fragments use their index where it used key.
func rekey(c *rule.Check, at ast.Node, key model.Key, call *model.Call) (fix *edit.Fix, advice string) {
	fix = c.NewFix(at, useIndex)
	if call.List() == nil || call.Value.Key.Kind != flow.Position {
		return nil, ""
	}
	loop := call.Value.Key.Loop
	body := edit.Body(loop.Node)
	if body == nil {
		return nil, ""
	}
	top := afterNilTest(c, body, loop, call)
	if top == nil {
		return nil, ""
	}
	x, advice := findIndex(c, fix, call, top.Pos())
	uses, all := keyUses(c, fix, key, loop, call)
	if !fix.Require(len(uses) > 0 && fix.Has(top.Pos()) && top.Pos() <= uses[0].Pos()) {
		return nil, advice
	}
	growFully(c, fix, loop, key, call)
	to := fix.Info.TypeOf(uses[0])
	header, ranges := loop.Node.(*ast.RangeStmt)
	if name, ok := uses[0].(*ast.Ident); ok && all && ranges && key.Basis == model.ByPosition && header.Value != nil {
		if x.optional() {
			fix.Before(top, x.override(name.Name, to))
			return fix, advice
		}
		if fix.Info.Scopes[body].Lookup(name.Name) == nil {
			fix.Splice(header.Key.Pos(), header.Key.End(), "_")
			fix.Before(top, x.declare(name.Name, to, nil))
			return fix, advice
		}
	}
	name := fix.Fresh(top, "index", "callIndex")
	fix.Before(top, x.declare(name, to, func() string {
		if key.Basis == model.ByChoice {
			return fix.Convert(position(fix, loop), types.Typ[types.Int], to, x.pos)
		}
		return fix.Spell(key.Value, x.pos)
	}))
	for _, use := range uses {
		fix.Replace(use, name)
	}
	return fix, advice
}

// afterNilTest returns the first statement of the loop's body at which the fragment is safe to read, or nil.
func afterNilTest(c *rule.Check, body *ast.BlockStmt, loop *flow.Scope, call *model.Call) ast.Stmt {
	top := 0
	for _, test := range flow.During(c.Tests, loop) {
		for _, v := range test.Inputs() {
			if v.Kind == flow.Operation && slices.Contains(v.Args, call.Value) && slices.ContainsFunc(v.Args, (*flow.Value).IsNil) {
				top = max(top, 1+slices.IndexFunc(body.List, func(stmt ast.Stmt) bool { return stmt.Pos() <= v.Node.Pos() && v.Node.Pos() < stmt.End() }))
			}
		}
	}
	if top == len(body.List) {
		return nil
	}
	return body.List[top]
}

// position returns the name of a loop's key, giving it one if it is blank.
func position(fix *edit.Fix, loop *flow.Scope) string {
	header, _ := loop.Node.(*ast.RangeStmt)
	if len(loop.Position.Names) > 0 || !fix.Require(header != nil && header.Key != nil) {
		return fix.Spell(loop.Position, edit.Body(loop.Node).List[0].Pos())
	}
	name := fix.Fresh(header.Body.List[0], "i", "position")
	fix.Splice(header.Key.Pos(), header.Key.End(), name)
	return name
}

// keyUses returns where the loop's body uses key to mean the call, and whether that is all its uses.
func keyUses(c *rule.Check, fix *edit.Fix, key model.Key, loop *flow.Scope, call *model.Call) (uses []ast.Expr, all bool) {
	body := edit.Body(loop.Node)
	var found []ast.Expr
	switch {
	case key.Basis == model.ByChoice:
		for _, use := range key.Value.Uses {
			if body.Pos() < use.Node.Pos() && use.Node.End() < body.End() && !slices.Contains(found, use.Node) {
				found = append(found, use.Node)
			}
		}
	case key.Value.Kind == flow.Variable || key.Value.Kind == flow.Position && len(key.Value.Names) > 0:
		variable := key.Value.Var
		if variable == nil {
			variable = key.Value.Names[0]
		}
		for _, use := range fix.Uses(variable, body) {
			found = append(found, use)
		}
	}
	for _, use := range found {
		switch parent := fix.Path(use)[1].(type) {
		case *ast.IncDecStmt:
			continue
		case *ast.AssignStmt:
			if slices.Contains(parent.Lhs, use) {
				continue
			}
		case *ast.IndexExpr:
			if subscriptsChunk(c, parent, call) {
				continue
			}
		case *ast.BinaryExpr:
			// A test for the first or the last of the chunk is about the position itself.
			_, withField := ast.Unparen(parent.X).(*ast.SelectorExpr)
			_, fieldSecond := ast.Unparen(parent.Y).(*ast.SelectorExpr)
			fix.Require(parent.Op != token.EQL && parent.Op != token.NEQ || withField || fieldSecond)
		}
		uses = append(uses, use)
	}
	return uses, len(uses) == len(found)
}

// subscriptsChunk reports whether expr picks from a list that lasts only as long as the chunk.
func subscriptsChunk(c *rule.Check, expr *ast.IndexExpr, call *model.Call) bool {
	return slices.ContainsFunc(c.Subscripts, func(elem *flow.Value) bool {
		if !slices.ContainsFunc(elem.Uses, func(use flow.Use) bool { return use.Node == expr }) {
			return false
		}
		_, kept := c.Locate(elem, call)
		return !kept
	})
}

// growFully makes sure that a slice reaches the index, which may run ahead of its length.
func growFully(c *rule.Check, fix *edit.Fix, loop *flow.Scope, key model.Key, call *model.Call) {
	for _, move := range call.Moves {
		if !move.FillsSlot() || !flow.Is[*types.Slice](move.At.Table().Type) || c.KeyOf(move.At.Slot.Key, call) != key {
			continue
		}
		grown := false
		for _, push := range c.End(move.At.Table()).Stores {
			if !loop.Contains(push.Point) {
				continue
			}
			grown = true
			if push.Scope.Kind == flow.Loop && push.Scope != loop {
				continue
			}
			test, _ := push.Scope.Parent.Node.(*ast.IfStmt)
			if !fix.Require(test != nil && test.Else == nil && test.Init == nil && len(test.Body.List) == 1) {
				return
			}
			cond, _ := test.Cond.(*ast.BinaryExpr)
			filled := slices.ContainsFunc(call.Moves, func(other *model.Move) bool { return push.Scope.Contains(other.Point) })
			fix.Require(cond != nil && (cond.Op == token.GEQ || cond.Op == token.LEQ) && !filled)
			fix.Splice(test.If, test.If+token.Pos(len("if")), "for")
		}
		fix.Require(grown)
		return
	}
}

// replaceConstants puts the index in every subscript of a table that has a constant there.
func replaceConstants(c *rule.Check, move *model.Move) *edit.Fix {
	fix := c.NewFix(move.Node, useIndex)
	table := move.At.Table()
	var done []ast.Node
	for _, use := range move.At.Slot.Uses {
		if use.Key == nil || slices.Contains(done, use.Key.Node) {
			continue
		}
		done = append(done, use.Key.Node)
		_, literal := use.Key.Node.(*ast.BasicLit)
		index := c.Member(move.Part.Call, model.Index)
		if !fix.Require(literal && index != nil && move.Part.Call.Chunk.Contains(use.Point) && edit.KeyType(table.Type) != nil) {
			return nil
		}
		pos := use.Key.Node.Pos()
		x, _ := findIndex(c, fix, move.Part.Call, pos)
		if !x.optional() {
			fix.Replace(use.Key.Node, fix.Convert(x.text, x.typ, use.Key.Type, pos))
			continue
		}
		name := fix.Fresh(use.Key.Node, "index", "callIndex")
		fix.Before(use.Key.Node, x.declare(name, use.Key.Type, func() string { return fix.Convert("0", types.Typ[types.Int], use.Key.Type, pos) }))
		fix.Replace(use.Key.Node, name)
	}
	return fix
}

// copyIndex gives an outgoing fragment its source's index, in the place of given if that is not nil.
func copyIndex(c *rule.Check, b *model.Build, given *model.Given) *edit.Fix {
	at, call := b.Node(), b.Source
	if given != nil {
		at = given.Node
	}
	field := model.FieldFor(b.Type, model.Index)
	// A block's index counts text too, so it would leave gaps.
	if field < 0 || call.Dialect != model.Chat && call.Dialect != model.Ollama || given != nil && given.Expr == nil {
		return nil
	}
	fix, target := c.NewFix(at, useIndex), flow.StructOf(b.Type).Field(field)
	stmt, _ := fix.Statement(at)
	x, _ := findIndex(c, fix, call, stmt.Pos())
	if !fix.Require(x.typ != nil) {
		return nil
	}
	text, number := x.text, flow.Pointee(target.Type())
	switch pointer := number != target.Type(); {
	case types.AssignableTo(x.typ, target.Type()):
	case !pointer && !x.optional():
		text = fix.Convert(x.text, x.typ, number, x.pos)
	default:
		text = fix.Fresh(at, "index", "callIndex")
		fix.Before(at, x.declare(text, number, func() string {
			if key := call.Value.Key; key != nil && fix.CanSpell(key, x.pos) {
				return fix.Convert(fix.Spell(key, x.pos), types.Typ[types.Int], number, x.pos)
			}
			return fix.Convert("0", types.Typ[types.Int], number, x.pos)
		}))
		if pointer {
			text = "&" + text
		}
	}
	literal, _ := at.(*ast.CompositeLit)
	switch {
	case given != nil:
		_, isCall := given.Node.(*ast.CallExpr)
		fix.Require(!isCall)
		fix.Replace(given.Expr, text)
	case fix.Require(literal != nil):
		fix.AddElement(literal, token.NoPos, target.Name()+": "+text)
	}
	return fix
}

// dropGuard makes the body of an if statement run always.
func dropGuard(c *rule.Check, fact *flow.Fact) *edit.Fix {
	fix := c.NewFix(fact.Node, "Copy index 0 too")
	test, _ := fix.Path(fact.Node)[1].(*ast.IfStmt)
	if !fix.Require(test != nil && test.Else == nil && test.Init == nil && fact.Cond.Node == test.Cond && len(test.Body.List) > 0) {
		return nil
	}
	if cond, ok := test.Cond.(*ast.BinaryExpr); ok && cond.Op == token.GTR {
		// A negative index may stand for none.
		fix.Splice(cond.OpPos, cond.OpPos+1, ">=")
		return fix
	}
	fix.Unwrap(test)
	return fix
}
