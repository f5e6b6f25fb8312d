package model

import (
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/flow"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// Lacks reports whether the value is sure to be without a part, where something could notice. It starts empty,
// nothing that travels with it has the part, and nothing gives it one later. What it is Given is the caller's to judge.
func (b *Build) Lacks(role Role) bool {
	return b.startsEmpty() && b.isObserved() && !b.TravelsWith(role) && !b.mayGet(role)
}

// startsEmpty reports whether the value is made here from nothing, so that it has only the parts that it is given.
func (b *Build) startsEmpty() bool {
	for step := range b.Value.Path() {
		writes := step.Stores
		if step.Kind == flow.Elem {
			writes = step.Base.Items()
		}
		for _, store := range writes {
			put := store.Value.Bare()
			copies := (store.Sets() || store.Op == flow.Spread) && !put.Is(flow.Const, flow.Object)
			// What was put in under another subscript may be this very element.
			if copies || store.Place != step && (put.Kind != flow.Object || len(put.Members()) > 0) {
				return false
			}
		}
	}
	return true
}

// isObserved reports whether the value leaves the code that was walked, or lands in something that was there before.
func (b *Build) isObserved() bool {
	return b.Trace.Escapes(b.Value) || b.anyAlias(func(alias *Value) bool { return !alias.IsLocal() })
}

// TravelsWith reports whether something that goes with the value is given a part with that role.
func (b *Build) TravelsWith(role Role) bool {
	t, since := b.Trace, Point{}
	if b.Source != nil {
		since = b.Source.Chunk.Start
	}
	isPart := func(input *Value) bool { return t.PartOf(input).Role == role || t.Holds(input) == role }
	carries := func(v *Value) bool { return v.MayUseSince(since, isPart) }
	inField := b.anyNearby(func(member *Value, store *Store) bool {
		if member.Kind != flow.Field || member.Name == dialect.IDField && isItem(member.Owner) {
			return false
		}
		return RoleOf(member.Name) == role && store.Value.Kind != flow.Const || carries(store.Value)
	})
	return inField || b.hasListBeside(role) || slices.ContainsFunc(b.around, func(holder *Value) bool {
		beside := func(h Handover) bool { return h.Operand == holder && slices.ContainsFunc(h.Args, carries) }
		return holder.Kind == flow.Elem && carries(holder.Key) ||
			slices.ContainsFunc(t.handovers[CellOf(holder).Root], beside)
	})
}

// hasListBeside reports whether the value is for the program's own use, and the part goes to a list beside its own:
//
//	runs = append(runs, Run{Name: tc.Name, Args: tc.Arguments})
//	ids = append(ids, tc.ID)
func (b *Build) hasListBeside(role Role) bool {
	ownUse := b.Type != nil && !isTagged(b.Type) && !b.under(dialect.ToolCallsField)
	return ownUse && b.Source != nil && b.Source.Moved(func(move *Move) bool {
		return move.Role == role && move.Op == flow.Push && move.Scope == b.First().Scope
	})
}

// mayGet reports whether later code may give the value the part.
func (b *Build) mayGet(role Role) bool {
	t, first, field := b.Trace, b.First(), VarFor(b.Type, role)
	// A function of the package that was not followed may set ids.
	setsIDs := func(h Handover) bool {
		return role == ID && h.Seq > first.Seq && t.Model.plan.byObject[h.Func] != nil
	}
	if t.Reworked(b.Value, first.Point) || t.Handed(b.Value, setsIDs) ||
		slices.ContainsFunc(b.Value.Stores, func(store *Store) bool { return store.Op == flow.Clobber }) {
		return true
	}
	// It may be reached by a path that the walk cannot tie to it.
	return slices.ContainsFunc(flow.Between(t.Stores, first.Seq+1, t.Scope.End), func(store *Store) bool {
		place := store.Place.Options()[0]
		same := place.Kind == flow.Field && place.Var == field && (field != nil || RoleOf(place.Name) == role)
		return same && place.Root().Kind != flow.Object && store.MayFollow(first.Point)
	})
}

// Renumbered reports whether later code gives such values another index than given, or replaces them.
func (b *Build) Renumbered(given Given) bool {
	t := b.Trace
	renumbers := func(store *Store) bool {
		place := store.Place
		switch {
		case !store.Sets() || place.Root().Kind == flow.Object || !store.MayFollow(given.Point):
			return false
		case place.Kind != flow.Elem:
			return place.Kind == flow.Field && place.Var != nil && place.Var == given.Place.Var
		}
		return !slices.Contains(b.Value.StoredBy, store) && b.anyAlias(func(alias *Value) bool {
			return alias.Kind == flow.Elem && alias.Base == place.Base && alias.Key != place.Key
		})
	}
	return t.Reworked(b.Value, given.Point) ||
		slices.ContainsFunc(flow.Between(t.Stores, given.Seq+1, t.Scope.End), renumbers)
}

// SharesCounter reports whether given points at a counter that moves on while the fragment is still held:
//
//	fragments = append(fragments, ToolCall{Index: &s.next})
//	s.next++
func (b *Build) SharesCounter(given Given, call *Call) bool {
	t, loop := b.Trace, given.Scope.Repeater()
	if given.Value.Kind != flow.Address || !t.Outlives(given.Value.Base, call) {
		return false
	}
	// A fragment that is written out before the counter moves is safe.
	sent := t.Handed(given.Place, func(h Handover) bool {
		return given.Reaches(h.Point) && !h.Sends() && (loop == nil || loop.Contains(h.Point))
	})
	return slices.ContainsFunc(given.Value.Base.Stores, func(step *Store) bool {
		follows := given.Reaches(step.Point) || loop != nil && loop != call.Chunk && loop.Contains(step.Point)
		return step.Op == flow.Step && (t.IsKept(given.Place, call) || follows && !sent)
	})
}

// Guards returns the conditions, beyond those under which the value is made, on which it gets what is given.
func (b *Build) Guards(given Given) []*Fact {
	born := b.Value.Root().Born
	facts := given.FactsBeyond(born)
	// A helper may return the address of its argument, or nil.
	if options := given.Value.Options(); len(options) == 2 && options[0].Kind == flow.Address && options[1].IsNil() {
		facts = append(facts, options[0].Base.Born.FactsBeyond(born)...)
	}
	return facts
}
