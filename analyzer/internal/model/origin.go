package model

import (
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/flow"
)

// An Origin is where the name and the arguments of a Build both come from.
type Origin struct {
	Call *Call       // the call, unless it is a slot of a type of its own
	Slot *flow.Value // otherwise the slot, or the table of names
	ID   *flow.Value // where its id is; nil if it has no place for one
}

// OriginOf returns the one call or slot that b is a copy of, if there is one.
func (t *Trace) OriginOf(b *Build) (Origin, bool) {
	for _, name := range b.Given[Name] {
		for _, args := range b.Given[Args] {
			if origin, ok := t.origin(name, args); ok {
				return origin, true
			}
		}
	}
	return Origin{}, false
}

func (t *Trace) origin(name, args Given) (Origin, bool) {
	for _, named := range name.Value.Inputs() {
		call := t.PartOf(named).Call
		if t.PartOf(named).Role == Name && call.Chunk.Contains(name.Point) && slices.ContainsFunc(args.Value.Inputs(), t.Is(call, Args)) {
			return Origin{Call: call, ID: t.Member(call, ID)}, true
		}
		if t.Holds(named) != Name {
			continue
		}
		for _, text := range args.Value.Inputs() {
			if t.Holds(text) != Args {
				continue
			}
			if slot := SlotOf(named); slot != nil && slot == SlotOf(text) {
				return Origin{Slot: slot, ID: t.heldID(slot, named)}, true
			}
			if named.Kind == flow.Elem && text.Kind == flow.Elem && named.Key == text.Key {
				return Origin{Slot: named, ID: t.parallelID(named)}, true
			}
		}
	}
	return Origin{}, false
}

// SlotOf returns the struct that holds a field, past the one that wraps name and arguments; or nil.
func SlotOf(field *flow.Value) *flow.Value {
	if field = field.Bare(); field.Kind != flow.Field {
		return nil
	}
	if named(field.Parent(), wrappers...) {
		field = field.Parent()
	}
	return field.Base
}

// SlotType returns the type of SlotOf(field).
func SlotType(field *flow.Value) types.Type {
	if field = field.Bare(); named(field.Parent(), wrappers...) {
		return field.Parent().Owner
	}
	return field.Owner
}

func (t *Trace) heldID(slot, sibling *flow.Value) *flow.Value {
	owner := SlotType(sibling)
	fields := flow.StructOf(owner)
	for i := 0; fields != nil && i < fields.NumFields(); i++ {
		if t.Model.holds[fields.Field(i)] == ID {
			return t.Field(slot, owner, i)
		}
	}
	return nil
}

// parallelID returns the entry, under the same key as name, of a table of ids.
func (t *Trace) parallelID(name *flow.Value) *flow.Value {
	for _, move := range t.Moves {
		if move.Kept && move.Part.Role == ID && move.At.Slot == move.At.Place && t.Holds(move.At.Place) == ID {
			return t.Rebase(name, name.Base, move.At.Table())
		}
	}
	return nil
}
