package replay

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/edit"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/libcall"
)

// stateOf returns the table that lookup reads, then the variables and fields that must be reset with it.
// It spoils the fix if other state that outlasts the turn steers what is done with the table.
func (r renewal) stateOf(lookup *ast.IndexExpr) []*types.Var {
	table := r.Aliases(lookup.X)
	name := r.declaredOutside(table)
	if !r.Require(name != nil) || !r.Account(table.Uses(), r.staysInTurn) {
		return nil
	}
	state := []*types.Var{name}
	for _, place := range r.Changed(r.turn) {
		other := r.Aliases(container(place))
		v := r.declaredOutside(other)
		if v == nil || slices.Contains(state, v) || r.isPart(v, lookup) {
			continue
		}
		switch {
		case !other.Any(r.readsBack):
			// A log or a total, which the loop only adds to.
		case r.belongs(other, lookup, table):
			r.Account(other.Uses(), r.staysInTurn)
			state = append(state, v)
		case gotype.Is[*types.Pointer](r.Info.TypeOf(lookup)) &&
			types.Identical(gotype.ElemOf(v.Type()), r.Info.TypeOf(lookup)):
			// A list of the slots may be a log or the turn's order, unless only the next request reads it.
			r.Account(other.Uses(), func(use edit.Use) bool { return !r.readsBack(use) || r.before.Has(use.Expr) })
		default:
			r.Account(other.Uses(), func(use edit.Use) bool { return !r.readsBack(use) || !r.steers(use, table) })
		}
	}
	return state
}

// container returns the map or list of which place is an element, or place itself.
func container(place ast.Expr) ast.Expr {
	if element, ok := place.(*ast.IndexExpr); ok {
		return container(element.X)
	}
	return place
}

// isPart reports whether v is a field that goes with the slots, or with a value made during the turn.
func (r renewal) isPart(v *types.Var, lookup *ast.IndexExpr) bool {
	if !v.IsField() {
		return false
	}
	owner, isField := r.Bare(lookup.X).(*ast.SelectorExpr)
	if isField && slices.Contains(edit.Fields(r.Info.TypeOf(owner.X)), v) {
		return false
	}
	return !slices.ContainsFunc(r.Changed(r.turn), func(place ast.Expr) bool {
		root := r.Root(place)
		return r.Target(place) == v && root != nil && root != r.Root(lookup) && r.outlasts(root)
	})
}

// readsBack reports whether the turn reads state for more than adding to it.
func (r renewal) readsBack(use edit.Use) bool {
	if !r.turn.Has(use.Expr) || r.Fills(use) || use.Kind == edit.Logged {
		return false
	}
	switch in := use.In.(type) {
	case *ast.IndexExpr:
		return use.Kind != edit.Subscripted || r.UseOf(in).Kind != edit.Written
	case *ast.CallExpr:
		// history = append(history, c)
		return use.Kind != edit.Copied || r.Name(in) != libcall.Append && r.Callee(in) == nil
	case *ast.AssignStmt:
		return r.Target(in.Lhs[0]) == nil || !r.outlasts(r.Target(in.Lhs[0]))
	}
	return true
}

// belongs reports whether the reader fills other in step with the table: a map with the same keys,
// a list of those keys, or a list of the slots if that is how they are read.
func (r renewal) belongs(other *edit.Trail, lookup *ast.IndexExpr, table *edit.Trail) bool {
	isKey := func(expr ast.Expr) bool { return expr != nil && r.Same(r.Bare(expr), r.Bare(lookup.Index)) }
	flushed := table.Any(func(use edit.Use) bool { return r.turn.Has(use.Expr) && !r.reading.Has(use.Expr) }) ||
		table.Any(func(use edit.Use) bool { return use.Kind == edit.Ranged })
	return other.Any(func(use edit.Use) bool {
		if !r.reading.Has(use.Expr) {
			return false
		}
		if call, ok := use.In.(*ast.CallExpr); ok && r.Name(call) == libcall.Append && len(call.Args) == 2 {
			return isKey(call.Args[1]) ||
				!flushed && types.Identical(r.Info.TypeOf(call.Args[1]), r.Info.TypeOf(lookup))
		}
		return use.Kind == edit.Subscripted && isKey(use.Other) && r.UseOf(use.In.(ast.Expr)).Kind == edit.Written
	})
}

// steers reports whether a use of other state picks from the table, or decides what is done with it.
//
//	for _, k := range keys(calls)[sent:] {
//	if !started[tc.ID] { calls[tc.Index] = … }
func (r renewal) steers(use edit.Use, table *edit.Trail) bool {
	if r.before.Has(use.Expr) && !r.reading.Has(use.Expr) {
		return false
	}
	if use.Is(edit.Copied, edit.Passed, edit.Encoded, edit.Selected) {
		return false
	}
	// The outermost statement of the turn that has the use must not touch the table, or what was made of it.
	var outer ast.Node = use.Expr
	for parent := r.Parent(outer); parent != nil && parent != r.body &&
		parent != r.Outermost(outer); parent = r.Parent(outer) {
		outer = parent
	}
	region := r.Reach(outer)
	return use.Is(edit.Key, edit.Bound) || table.Any(func(own edit.Use) bool { return region.Has(own.Expr) })
}
