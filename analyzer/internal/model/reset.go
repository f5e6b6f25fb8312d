package model

import (
	"go/ast"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/flow"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
)

// A write is a store under one of the names of its place.
type write struct {
	*Store
	cell Cell
}

// indexWrites files the stores by root, which keeps a query on one accumulator from costing as much as the whole of
// a long function.
func (t *Trace) indexWrites() {
	t.writes = map[*Value][]write{}
	for _, store := range t.Stores {
		if _, inLiteral := store.Node.(*ast.KeyValueExpr); inLiteral {
			continue // it changes nothing until the literal is stored
		}
		for _, alias := range t.Aliases(store.Place) {
			cell := CellOf(alias.Value)
			t.writes[cell.Root] = append(t.writes[cell.Root], write{store, cell})
		}
	}
}

// A Reset is something that may empty or replace a place in stream state, or what holds it.
type Reset struct {
	Point
	Node  ast.Node
	Place *Value
	How   ResetKind
	Whole bool // it affects the table, and not one slot
	value *Value
}

// Prunes reports whether slots may be gone afterwards.
func (r Reset) Prunes() bool { return r.Whole || r.How == Deleted }

// Holds reports whether what is put in the place is the new object that place is a part of.
func (r Reset) Holds(place *Value) bool {
	return r.value.Is(flow.Object) && place.Options()[0].Within(r.value)
}

// A ResetKind says what a Reset does.
type ResetKind uint8

// The kinds of reset.
const (
	Deleted  ResetKind = iota // delete(slots, k), clear(slots)
	Blanked                   // slot.Args = "", buffer.Reset(), slots = nil, slots[k] = &Slot{}
	Replaced                  // slot.Args = text, slots[k] = other
	Unseen                    // code that was not followed is handed the place
)

// Resets returns what may, inside scope, do away with the text that earlier fragments left at a place.
// call may be nil.
func (t *Trace) Resets(at Location, call *Call, scope *Scope) []Reset {
	return slices.DeleteFunc(t.ResetsBetween(at, scope.Start, scope.End), func(reset Reset) bool {
		return reset.How != Deleted && t.onlySetsUp(reset, at, call)
	})
}

// onlySetsUp reports whether reset is a step in making a slot:
//
//	if slots[k] == nil { slots[k] = &Slot{} } // it makes what is missing
//	slot := slots[k]                          // it declares a variable for this fragment
func (t *Trace) onlySetsUp(reset Reset, at Location, call *Call) bool {
	if reset.Place.IsVariable() && call != nil && !t.Outlives(reset.Place, call) {
		return true
	}
	return reset.Knows(func(fact *Fact) bool {
		unmarked := fact.Cond == reset.Place && !fact.Holds
		return unmarked || fact.Lacks != nil && CellOf(fact.Lacks.Options()[0]).Covers(at.Cell)
	})
}

// losesNothing reports whether the write puts the slot back, or makes what was found missing since.
func (w write) losesNothing(at Location, since Point) bool {
	files := w.Store == at.Filed && (at.Slot == nil || w.cell.Depth() == at.Depth())
	writesBack := files || slices.Contains(w.Value.Options(), w.Place)
	return writesBack || w.KnowsSince(since, func(fact *Fact) bool {
		return fact.Lacks != nil && w.cell.Covers(CellOf(fact.Lacks.Options()[0]))
	})
}

// ResetsBetween returns what may empty or replace a place after from and before the Seq until.
func (t *Trace) ResetsBetween(at Location, from Point, until int) (resets []Reset) {
	whole := func(cell Cell) bool { return at.Slot == nil || cell.Covers(CellOf(at.Table())) }
	for _, w := range flow.Between(t.writes[at.Root], from.Seq+1, until) {
		reset := Reset{w.Point, w.Node, w.Place, Replaced, whole(w.cell), nil}
		switch {
		case !w.cell.Covers(at.Cell), w.Op != flow.Delete && (!w.Sets() || w.losesNothing(at, from)):
			continue
		case w.Op == flow.Delete && !gotype.IsBuilder(w.Place.Type):
			reset.How = Deleted
		case w.Op == flow.Delete:
			reset.How = Blanked
		case w.Value.Bare().Is(flow.Const, flow.Object):
			reset.How, reset.value = Blanked, w.Value.Bare()
		}
		resets = append(resets, reset)
	}
	for _, h := range flow.Between(t.handovers[at.Root], from.Seq+1, until) {
		if h.mayChange(at.Cell) {
			resets = append(resets, Reset{h.Point, h.Node, h.Operand, Unseen, whole(h.cell), nil})
		}
	}
	return resets
}

// Rewritten reports whether a later write, which move reaches, may give its place something other than a constant.
func (t *Trace) Rewritten(move *Move) bool {
	later := flow.Between(t.writes[move.At.Root], move.Seq+1, move.Call.Chunk.End)
	return slices.ContainsFunc(later, func(w write) bool {
		restores := w.Op == flow.Clobber || w.Sets() && w.Value.Kind != flow.Const && t.Exactly(w.Value) != move.Part()
		return w.cell == move.At.Cell && restores && move.Reaches(w.Point)
	})
}

// WrittenElsewhere reports whether another function sets the field table, an entry of it, or the whole of its struct.
func (t *Trace) WrittenElsewhere(table *Value) bool {
	writes := func(store *Store) bool {
		place := store.Place
		replaces := place.Kind == flow.Deref && gotype.Declaration(place.Type) == gotype.Declaration(table.Owner)
		return place.Root().Kind != flow.Object && (holderOf(place).Var == table.Var || replaces)
	}
	return slices.ContainsFunc(t.Model.Traces, func(other *Trace) bool {
		return other != t && slices.ContainsFunc(other.Stores, writes)
	})
}
