package wrongindex

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/edit"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

const (
	useIndex   = "Use the fragment's index"
	indexField = "*int `json:\"index,omitempty\"`"
)

// adviseIndex names the index that call has, or the field that its struct needs.
func adviseIndex(call *model.Call) string {
	if index := call.Index; index != nil {
		return "; use " + model.Quote(index)
	}
	if !canGainIndex(call) {
		return ""
	}
	owner := cmp.Or(gotype.TypeName(call.Value.Type), "the fragment's struct")
	return fmt.Sprintf("; give %s the field Index %s and use it", owner, indexField)
}

// canGainIndex reports whether call is decoded from JSON that has an index.
func canGainIndex(call *model.Call) bool {
	fields := gotype.StructOf(call.Value.Type)
	return call.Is(model.Raw) && call.Format == model.Chat && fields != nil && fields.Tag(0) != ""
}

// An indexer writes the statements that put a fragment's index in a variable.
type indexer struct {
	*edit.Fix
	text string     // gives the index
	typ  types.Type // of text
	at   ast.Node
}

// findIndex spells call's index at a node, adding the field to a wire struct that lacks it.
func findIndex(c *rule.Check, fix *edit.Fix, call *model.Call, at ast.Node) indexer {
	x := indexer{Fix: fix, at: at}
	if index := call.Index; index != nil {
		x.text, x.typ = rule.Spell(fix, index, at), index.Type
		fix.Require(x.typ != nil)
	} else if owner := gotype.Pointee(call.Value.Type); fix.Require(canGainIndex(call)) {
		x.text, x.typ = rule.Spell(fix, call.Value, at)+".Index", types.NewPointer(types.Typ[types.Int])
		fix.AddField(owner, "Index", indexField)
		// A decoded index would go back out with the call.
		fix.Require(!c.Model.ServesRequests(owner) && !fix.Exposed(owner))
		// A decoder of its own would not fill the field.
		decoder, _, _ := types.LookupFieldOrMethod(owner, true, nil, "UnmarshalJSON")
		fix.Require(decoder == nil)
	}
	return x
}

func (x indexer) optional() bool { return gotype.Is[*types.Pointer](x.typ) }

// convert returns text, an int, as a value of type to.
func (x indexer) convert(text string, to types.Type) string {
	return x.Convert(text, types.Typ[types.Int], to, x.at.Pos())
}

// value returns the index, which must be there, as a value of type to.
func (x indexer) value(to types.Type) string {
	if x.optional() {
		return x.Convert("*"+x.text, gotype.Pointee(x.typ), to, x.at.Pos())
	}
	return x.Convert(x.text, x.typ, to, x.at.Pos())
}

// override returns a statement that sets name to the index if there is one.
func (x indexer) override(name string, to types.Type) string {
	return fmt.Sprintf("if %s != nil {\n%s = %s\n}", x.text, name, x.value(to))
}

// declare returns statements that declare name as the index, or as fallback if there is none.
func (x indexer) declare(name string, to types.Type, fallback func() string) string {
	if !x.optional() {
		return name + " := " + x.value(to)
	}
	return name + " := " + fallback() + "\n" + x.override(name, to)
}

// rekey makes the loop over a chunk's fragments use their index wherever key stands for the call.
func rekey(c *rule.Check, at ast.Node, key model.Key, call *model.Call) *edit.Fix {
	fix, loop := c.Edit.NewFix(at, useIndex), call.Loop()
	if !fix.Require(loop != nil && edit.Body(loop.Node) != nil) {
		return fix
	}
	return c.Edit.Common(loop.Node, func() *edit.Fix {
		fix.Require(!slices.ContainsFunc(call.Moves, func(move *model.Move) bool {
			return move.IsJoin() && isStale(c, move)
		}))
		body := edit.Body(loop.Node)
		mentions := keyMentions(fix, key, body)
		keys := newKeyring(fix, body, chunkLists(fix, call))
		uses := keys.sort(mentions, key.Basis == model.ByChoice)
		top := afterNilTest(c, body, loop, call)
		if fix.Require(len(uses) > 0 && top != nil && top.Pos() <= uses[0].Pos()) && keys.account(uses, slotsOf(call)) {
			replaceKeys(findIndex(c, fix, call, top), key, loop, uses, len(uses) == len(mentions))
		}
		return fix
	})
}

// isStale reports whether the slots would take one stream after another, which their wrong key has hidden.
func isStale(c *rule.Check, join *model.Move) bool {
	turns := rule.Turns(join)
	return turns != nil && !slices.ContainsFunc(c.Resets(join.At, join.Call, turns), func(reset model.Reset) bool {
		return reset.How != model.Unseen && !join.Call.Chunk.Contains(reset.Point)
	})
}

// slotsOf returns the lookups of the slots that call fills.
func slotsOf(call *model.Call) (slots []ast.Expr) {
	for _, move := range call.Moves {
		if move.FillsSlot() {
			slots = append(slots, rule.Spellings(move.At.Slot)...)
		}
	}
	return slots
}

// replaceKeys puts the index in the place of uses, which may be all the uses of key.
func replaceKeys(x indexer, key model.Key, loop *model.Scope, uses []ast.Expr, all bool) {
	to := x.Info.TypeOf(uses[0])
	header, _ := loop.Node.(*ast.RangeStmt)
	if all && header != nil && header.Value != nil && x.Target(header.Key) == x.Target(uses[0]) {
		name := x.Target(header.Key).Name()
		if x.optional() {
			x.Before(x.at, x.override(name, to))
			return
		}
		if x.Info.Scopes[header.Body].Lookup(name) == nil {
			x.Splice(header.Key.Pos(), header.Key.End(), "_")
			x.Before(x.at, x.declare(name, to, nil))
			return
		}
	}
	name := x.Fresh(x.at, "index", "callIndex")
	x.Before(x.at, x.declare(name, to, func() string {
		if key.Basis == model.ByChoice {
			return x.convert(position(x.Fix, loop), to)
		}
		return rule.Spell(x.Fix, key.Value, x.at)
	}))
	for _, use := range uses {
		x.Replace(use, name)
	}
}

// keyMentions returns where body names key.
func keyMentions(fix *edit.Fix, key model.Key, body *ast.BlockStmt) (mentions []ast.Expr) {
	if key.Basis == model.ByChoice {
		for _, mention := range rule.Spellings(key.Value) {
			// Code that tells choices apart elsewhere needs a table for each.
			if fix.Require(edit.Contains(body, mention)) {
				mentions = append(mentions, mention)
			}
		}
		return mentions
	}
	variable := key.Value.Var
	if variable == nil && len(key.Value.Names) > 0 {
		variable = key.Value.Names[0]
	}
	if fix.Require(variable != nil && (key.Value.IsVariable() || key.Value.Loop != nil)) {
		for _, name := range fix.Uses(variable, body) {
			mentions = append(mentions, name)
		}
	}
	return mentions
}

// chunkLists returns a test for the lists that last only as long as call's chunk.
func chunkLists(fix *edit.Fix, call *model.Call) func(ast.Expr) bool {
	chunk := call.Chunk.Node
	if decl, ok := chunk.(*ast.FuncDecl); ok {
		chunk = decl.Body
	}
	return func(list ast.Expr) bool {
		root := fix.Root(list)
		return slices.Contains(rule.Spellings(call.List()), list) || root != nil && edit.Declares(chunk, root)
	}
}

// afterNilTest returns the first statement of the loop's body at which the fragment is safe to read, or nil.
func afterNilTest(c *rule.Check, body *ast.BlockStmt, loop *model.Scope, call *model.Call) ast.Stmt {
	top := 0
	for _, test := range c.Comparisons(loop) {
		if test.Subject == call.Value && test.Other.IsNil() {
			site := rule.Route(loop, test.Point, test.Node)[0]
			top = max(top, 1+slices.IndexFunc(body.List, func(stmt ast.Stmt) bool { return edit.Contains(stmt, site) }))
		}
	}
	if top == len(body.List) {
		return nil
	}
	return body.List[top]
}

// position returns the name of a loop's key, giving it one if it is blank.
func position(fix *edit.Fix, loop *model.Scope) string {
	header, _ := loop.Node.(*ast.RangeStmt)
	if len(loop.Position.Names) > 0 || !fix.Require(header != nil && header.Key != nil) {
		return rule.Spell(fix, loop.Position, edit.Body(loop.Node).List[0])
	}
	name := fix.Fresh(header.Body.List[0], "i", "position")
	fix.Splice(header.Key.Pos(), header.Key.End(), name)
	return name
}

// replaceConstants puts the index in every subscript of a table that has a constant there.
func replaceConstants(c *rule.Check, move *model.Move) *edit.Fix {
	fix, call := c.Edit.NewFix(move.Node, useIndex), move.Call
	var constants []ast.Expr
	for _, use := range move.At.Slot.Uses {
		if use.Key == nil {
			continue
		}
		literal, _ := use.Key.Node.(*ast.BasicLit)
		if !fix.Require(literal != nil && call.Chunk.Contains(use.Point) && call.Index != nil) {
			return fix
		}
		if !slices.Contains(constants, ast.Expr(literal)) {
			constants = append(constants, literal)
		}
	}
	if !newKeyring(fix, rule.Handler(call), nil).account(constants, slotsOf(call)) {
		return fix
	}
	for _, constant := range constants {
		fix.OnlyFrom(rule.Handler(call), constant)
		x, to := findIndex(c, fix, call, constant), fix.Info.TypeOf(constant)
		if !x.optional() {
			fix.Replace(constant, x.value(to))
			continue
		}
		name := fix.Fresh(constant, "index", "callIndex")
		fix.Before(constant, x.declare(name, to, func() string { return x.convert(fix.Text(constant), to) }))
		fix.Replace(constant, name)
	}
	return fix
}
