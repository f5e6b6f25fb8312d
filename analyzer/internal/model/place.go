package model

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/flow"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// A Cell is a place with its subscripts left out: the same field of every slot.
type Cell struct {
	Root *Value
	Path string
}

const subscript = "[]/"

// CellOf returns the cell that place belongs to.
func CellOf(place *Value) Cell {
	var cell Cell
	for step := range place.Path() {
		switch step.Kind {
		case flow.Field:
			cell.Path = step.Name + "/" + cell.Path
		case flow.Elem:
			cell.Path = subscript + cell.Path
		}
		cell.Root = step
	}
	return cell
}

// Covers reports whether inner is c or a part of it.
func (c Cell) Covers(inner Cell) bool {
	return c.Root == inner.Root && strings.HasPrefix(inner.Path, c.Path)
}

// Depth returns the number of subscripts on the way to the cell.
func (c Cell) Depth() int { return strings.Count(c.Path, subscript) }

// A Location is a place in stream state.
type Location struct {
	Cell
	Place *Value
	Slot  *Value // the innermost element on the way to Place, or nil
	Filed *Store // the write that made Place a part of the state, or nil if it was one already
}

// At returns the location of a place that is a part of the state already.
func At(place *Value) Location { return Location{Cell: CellOf(place), Place: place} }

// Table returns the map or slice that holds the slot, or nil.
func (l Location) Table() *Value {
	if l.Slot == nil {
		return nil
	}
	return l.Slot.Base
}

// AtEnd reports whether the slot is one that is added to a list.
func (l Location) AtEnd() bool { return l.Slot != nil && l.Slot.Key.Kind == flow.Length }

// HoldsPieces reports whether the slot is in a list of fragments: by its type, or because it lies in a delta, a chunk
// or another list's element, as the calls of one message among many do.
func (l Location) HoldsPieces() bool {
	for step := range l.Place.Path() {
		listed := step != l.Slot && step.Key.Is(flow.Length) && l.Filed != nil
		if listed || named(step, dialect.DeltaField) || step.Kind == flow.Elem && IsPieceType(step.Type) {
			return true
		}
	}
	return false
}

// Outlives reports whether place is still there for the chunk after call's.
func (t *Trace) Outlives(place *Value, call *Call) bool {
	root := place.Bare().Root()
	if root.Kind == flow.Input && call.Chunk == t.Scope {
		inChunk := under(place, dialect.DeltaField) != nil || place.Within(call.Value)
		return CellOf(call.Value).Root != root || !inChunk
	}
	return !root.Is(flow.Const, flow.Unknown) && !call.Chunk.Contains(root.Born)
}

// Locate returns where in stream state a write to place lands, if it does.
func (t *Trace) Locate(place *Value, call *Call) (best Location, found bool) {
	rank := -1
	for _, alias := range t.Aliases(place) {
		if !t.Outlives(alias.Value, call) {
			continue
		}
		at, r := Location{Cell: CellOf(alias.Value), Place: alias.Value, Filed: alias.Via}, 1
		for step := range alias.Path() {
			if step.Kind == flow.Elem {
				// A subscript says more than the end of a list, which may only keep the order.
				if at.Slot, r = step, 2; at.AtEnd() && alias.Via != nil {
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

// IsKept reports whether place is, or becomes, a part of stream state.
func (t *Trace) IsKept(place *Value, call *Call) bool {
	_, kept := t.Locate(place, call)
	return kept
}

// isUntracked reports whether the walk lost sight of where place is.
func (t *Trace) isUntracked(place *Value) bool {
	return t.anyAlias(place, func(alias *Value) bool { return alias.Root().Kind == flow.Unknown })
}

func (t *Trace) anyAlias(place *Value, test func(*Value) bool) bool {
	return slices.ContainsFunc(t.Aliases(place), func(alias flow.Alias) bool { return test(alias.Value) })
}

// Covers reports whether place, under any of its names, is cell or holds it.
func (t *Trace) Covers(place *Value, cell Cell) bool {
	return t.anyAlias(place, func(alias *Value) bool { return CellOf(alias).Covers(cell) })
}

// Quote returns the user's own words for v.
func Quote(v *Value) string {
	v = v.Options()[0].Bare()
	switch {
	case v.Const != nil:
		return v.Const.String()
	case v.Kind == flow.Length:
		return "len(" + Quote(v.Base) + ")"
	case !v.IsPath() && v.Var != nil:
		return v.Var.Name()
	case len(v.Uses) > 0:
		return types.ExprString(v.Uses[0].Node)
	case len(v.Names) > 0:
		return v.Names[0].Name()
	case v.Kind == flow.Field && v.Var != nil:
		return QuoteName(v.Base) + "." + v.Var.Name()
	case v.Kind == flow.Field:
		return cmp.Or(v.Tag, v.Name)
	case v.Kind == flow.Elem:
		return Quote(v.Base) + "[…]"
	}
	if expr, ok := v.Node.(ast.Expr); ok {
		return types.ExprString(expr)
	}
	return "the value"
}

// QuoteName is like Quote, but prefers a variable that holds v.
func QuoteName(v *Value) string {
	if v = v.Bare(); len(v.Names) > 0 {
		return v.Names[0].Name()
	}
	return Quote(v)
}
