package replay

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/edit"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

const renewTitle = "Start each stream with an empty accumulator"

// A renewal resets a table, with the state that belongs to it, before each stream is read.
type renewal struct {
	*edit.Fix
	body   *ast.BlockStmt // runs once for each stream
	reader ast.Node       // the statement of body that reads the stream

	turn, reading, before, outside edit.Region
}

// newRenewal starts a fix for a table that the code in turn fills from one stream after another.
func newRenewal(c *rule.Check, at ast.Node, turn, reading *model.Scope) (r renewal, ok bool) {
	r = renewal{Fix: c.Edit.NewFix(at, renewTitle), body: edit.Body(turn.Node)}
	if method, isMethod := turn.Node.(*ast.FuncDecl); isMethod {
		r.body = method.Body
	}
	reader := rule.Route(turn, reading.Start, reading.Node)[0]
	if !r.Require(r.body != nil && edit.Contains(r.body, reader)) {
		return r, false
	}
	r.reader, _ = r.Statement(reader)
	function := r.Outermost(r.body)
	r.turn, r.reading = r.Reach(r.body), r.Reach(r.reader)
	r.before = r.Reach(edit.Between(r.body, r.body.Pos(), r.reader.Pos())...)
	r.outside = r.Reach(edit.Between(function, r.body.End(), function.End())...)
	return r, r.Require(true)
}

// renewTable resets the table that join fills.
func renewTable(c *rule.Check, turn *model.Scope, join *model.Move) *edit.Fix {
	r, ok := newRenewal(c, join.Node, turn, join.Call.Chunk)
	table, slots := join.At.Table(), rule.Spellings(join.At.Slot)
	if !ok || !r.Require(len(slots) > 0) {
		return r.Fix
	}
	return c.Edit.Common(r.reader, func() *edit.Fix {
		lookup, _ := slots[0].(*ast.IndexExpr)
		if !r.Require(lookup != nil) {
			return r.Fix
		}
		state := r.stateOf(lookup)
		if owner := table.Parent(); owner == nil {
			for _, v := range state {
				r.resetVariable(v)
			}
		} else if r.Require(table.IsField()) {
			r.resetFields(state, owner, edit.Fields(table.Owner))
		}
		return r.Fix
	})
}

// renewAccumulator resets an SDK's accumulator, which is a local variable or a field.
func renewAccumulator(c *rule.Check, turn, reading *model.Scope, feed *ast.CallExpr) *edit.Fix {
	r, ok := newRenewal(c, feed, turn, reading)
	method, _ := feed.Fun.(*ast.SelectorExpr)
	if !ok || !r.Require(method != nil) {
		return r.Fix
	}
	names := r.Aliases(method.X)
	if v := r.declaredOutside(names); r.Require(v != nil && r.Target(method.X) != nil &&
		!r.Target(method.X).IsField()) {
		r.Account(names.Uses(), r.staysInTurn)
		r.resetVariable(v)
	}
	return r.Fix
}

// declaredOutside returns the first variable or field on a trail that outlasts the turn, or nil.
func (r renewal) declaredOutside(trail *edit.Trail) *types.Var {
	for _, v := range trail.Holders() {
		if r.outlasts(v) {
			return v
		}
	}
	return nil
}

func (r renewal) outlasts(v *types.Var) bool {
	return v.IsField() || !r.turn.Has(r.Declaration(v)) && v.Kind() != types.ResultVar
}

// staysInTurn reports whether a use of the state is content with what one stream put there.
func (r renewal) staysInTurn(use edit.Use) bool {
	switch {
	case use.Kind == edit.Written:
		_, extends := use.In.(*ast.CallExpr)
		return r.Starts(use) || extends || !r.turn.Has(use.Expr)
	case use.Expr == nil:
		return use.In == r.Outermost(r.body) // the turn returns it
	case r.outside.Has(use.Expr):
		return false
	case use.Kind == edit.Measured:
		return !r.Follow(use.In.(ast.Expr)).Any(r.totals)
	}
	return r.turn.Has(use.Expr)
}

// totals reports whether a use of the table's length takes it for the count of all turns.
func (r renewal) totals(use edit.Use) bool {
	switch use.Kind {
	case edit.Compared:
		_, counts := r.Parent(use.In).(*ast.ForStmt)
		return !counts && (use.Other == nil || !r.IsConstant(use.Other, "0"))
	case edit.Copied:
		return use.To == nil || r.outlasts(use.To)
	}
	return !use.Is(edit.Bound, edit.Logged, edit.Ranged, edit.Written)
}

// resetVariable moves v's declaration into the loop or, if that would change too much, empties v above the reader.
func (r renewal) resetVariable(v *types.Var) {
	name := r.Declaration(v)
	if !r.Require(v.Kind() == types.LocalVar && name != nil) {
		return
	}
	start := r.UseOf(name)
	decl, block := r.Statement(name)
	if !r.Require(start.Kind == edit.Written && r.isFresh(start)) {
		return
	}
	unused := len(r.Uses(v, r.body)) == len(r.Uses(v, block)) && !r.MentionsOf(v).Any(func(use edit.Use) bool {
		return r.before.Has(use.Expr)
	})
	if unused && declaresOne(decl) && r.Info.Scopes[r.body].Lookup(v.Name()) == nil && !r.Commented(decl) {
		r.Open(r.body, r.Text(decl))
		r.Remove(decl)
		return
	}
	// A copy that was made earlier would keep the old state.
	stored := slices.ContainsFunc(r.Aliases(name).Holders(), (*types.Var).IsField)
	r.Account(r.MentionsOf(v).Uses(), func(use edit.Use) bool {
		_, lent := use.In.(*ast.CallExpr)
		return use.Kind != edit.Copied || r.turn.Has(use.Expr) && !r.before.Has(use.Expr) || lent && !stored
	})
	r.Require(r.Sees(v, r.reader.Pos()))
	if start.Other != nil {
		r.Before(r.reader, v.Name()+" = "+r.Text(start.Other))
	} else {
		r.Before(r.reader, v.Name()+" = "+r.Zero(v.Type(), r.reader.Pos()))
	}
}

func declaresOne(stmt ast.Node) bool {
	switch stmt := stmt.(type) {
	case *ast.AssignStmt:
		return len(stmt.Lhs) == 1 && stmt.Tok == token.DEFINE
	case *ast.DeclStmt:
		group := stmt.Decl.(*ast.GenDecl)
		return !group.Lparen.IsValid() && len(group.Specs[0].(*ast.ValueSpec).Names) == 1
	}
	return false
}

// isFresh reports whether a declaration makes a new value out of nothing but types and constants.
func (r renewal) isFresh(start edit.Use) bool {
	if start.Other == nil {
		return r.Starts(start)
	}
	return len(r.Variables(start.Other)) == 0 && r.Pure(start.Other)
}

// resetFields empties each of the state's fields in owner, and leaves its other fields.
func (r renewal) resetFields(state []*types.Var, owner *model.Value, fields []*types.Var) {
	// The struct may have a name only by way of a pointer.
	if owner.Pointer != nil && !rule.CanSpell(r.Fix, owner, r.reader) {
		owner = owner.Pointer
	}
	for _, v := range state {
		if !v.IsField() {
			r.resetVariable(v)
			continue
		}
		r.Require(slices.Contains(fields, v))
		r.Before(r.reader, rule.Spell(r.Fix, owner, r.reader)+"."+v.Name()+" = "+r.emptyValue(v.Type()))
	}
}

func (r renewal) emptyValue(t types.Type) string {
	if gotype.KeyOf(t) != nil {
		return r.Type(t, r.reader.Pos()) + "{}"
	}
	return r.Zero(t, r.reader.Pos())
}
