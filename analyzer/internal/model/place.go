package model

import (
	"slices"
	"strings"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/flow"
)

// A Cell is a place with its subscripts left out: the same field of every slot.
type Cell struct {
	Root *flow.Value
	Path string
}

// CellOf returns the cell that place belongs to.
func CellOf(place *flow.Value) Cell {
	var cell Cell
	for step := range place.Path() {
		switch step.Kind {
		case flow.Field:
			cell.Path = step.Name + "/" + cell.Path
		case flow.Elem:
			cell.Path = "[]/" + cell.Path
		}
		cell.Root = step
	}
	return cell
}

// Covers reports whether inner is c or a part of it.
func (c Cell) Covers(inner Cell) bool {
	return c.Root == inner.Root && strings.HasPrefix(inner.Path, c.Path)
}

// A Location is a place in stream state.
type Location struct {
	Cell
	Place *flow.Value
	Slot  *flow.Value // the innermost element on the way to Place, or nil
	Filed *flow.Store // the write that made Place a part of the state, or nil if it was one already
}

// Table returns the map or slice that holds the slot, or nil.
func (l Location) Table() *flow.Value {
	if l.Slot == nil {
		return nil
	}
	return l.Slot.Base
}

// Outlives reports whether place is still there for the chunk after call's.
func (t *Trace) Outlives(place *flow.Value, call *Call) bool {
	root := place.Bare().Root()
	if root.Kind == flow.Input && call.Chunk == t.Scope {
		return CellOf(call.Value).Root != root || under(place, "delta") == nil && !place.Within(call.Value)
	}
	return root.Kind != flow.Const && !call.Chunk.Contains(root.Born)
}

// Locate returns where in stream state a write to place lands, if it does.
func (t *Trace) Locate(place *flow.Value, call *Call) (best Location, found bool) {
	rank := -1
	for _, alias := range t.Aliases(place) {
		if !t.Outlives(alias.Value, call) {
			continue
		}
		at, r := Location{Cell: CellOf(alias.Value), Place: alias.Value, Filed: alias.Via}, 1
		for step := range alias.Path() {
			if step.Kind == flow.Elem {
				// A subscript says more than the end of a list, which may only keep the order.
				if at.Slot, r = step, 2; step.Key.Kind == flow.Length && alias.Via != nil {
					r = 0
				}
				break
			}
		}
		if r > rank {
			best, rank = at, r
		}
	}
	return best, rank >= 0
}

// Touches reports whether store writes cell, or something that holds it.
func (t *Trace) Touches(store *flow.Store, cell Cell) bool {
	return slices.ContainsFunc(t.Aliases(store.Place), func(alias flow.Alias) bool { return CellOf(alias.Value).Covers(cell) })
}

// Restarts returns the writes inside scope that empty or replace cell, or may.
func (t *Trace) Restarts(cell Cell, scope *flow.Scope) []*flow.Store {
	var restarts []*flow.Store
	for _, store := range t.Writes(cell.Root) {
		if scope.Contains(store.Point) && t.Touches(store, cell) {
			restarts = append(restarts, store)
		}
	}
	return restarts
}
