package model

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/flow"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// An Origin is where the name and the arguments of a Build both come from. It is empty if there is no such place.
type Origin struct {
	Call *Call  // the call, unless it is a slot of a type of its own
	Slot *Value // otherwise the slot, or the entry in a table of names
	ID   *Value // where its id is; nil if it has no place for one
}

// A buffer names a place where arguments are joined: by its field, or else by its cell.
type buffer struct {
	field *types.Var
	cell  Cell
}

func bufferOf(place *Value) buffer {
	if holder := holderOf(place); holder.Var != nil {
		return buffer{field: holder.Var}
	}
	return buffer{cell: CellOf(place)}
}

// Rebuilt returns the calls that are made from the buffer which join fills: those in its own trace if there are any.
func (t *Trace) Rebuilt(join *Move) []*Build {
	key := bufferOf(join.At.Place)
	if own := t.rebuilt[key]; len(own) > 0 {
		return own
	}
	return t.Model.rebuilt[key]
}

func (t *Trace) findOrigin(b *Build) {
	var texts []*Value
	for _, given := range b.Given[Args] {
		texts = append(texts, given.Value.Inputs()...)
	}
	for _, given := range b.Given[Name] {
		for _, name := range given.Value.Inputs() {
			part := t.PartOf(name)
			isName := part.Role == Name && part.Call.Chunk.Contains(given.Point)
			if isName && slices.ContainsFunc(texts, t.Is(part.Call, Args)) {
				b.Origin = Origin{Call: part.Call, ID: t.member(part.Call, ID)}
				return
			}
			for _, text := range texts {
				if b.Origin = t.slotOrigin(name, text); b.Origin.Slot != nil {
					key := bufferOf(text)
					t.rebuilt[key], t.Model.rebuilt[key] = append(t.rebuilt[key], b), append(t.Model.rebuilt[key], b)
					return
				}
			}
		}
	}
}

// slotOrigin matches slot.name with slot.text, and names[k] with texts[k].
func (t *Trace) slotOrigin(name, text *Value) Origin {
	if t.Holds(name) != Name || t.Holds(text) != Args {
		return Origin{}
	}
	if slot, owner := slotOf(name); slot != nil {
		if other, _ := slotOf(text); slot == other {
			return Origin{Slot: slot, ID: t.heldID(slot, owner)}
		}
	}
	if name.Kind == flow.Elem && text.Kind == flow.Elem && name.Key == text.Key {
		return Origin{Slot: name, ID: t.parallelID(name)}
	}
	return Origin{}
}

// slotOf returns the struct that holds a field, past the one that wraps name and arguments; or nil.
func slotOf(field *Value) (*Value, types.Type) {
	if field = field.Bare(); field.Kind != flow.Field {
		return nil, nil
	}
	if named(field.Parent(), dialect.WrapperFields...) {
		field = field.Parent()
	}
	return field.Base, field.Owner
}

// SlotType returns the type of the struct that holds a field, past the one that wraps name and arguments; or nil.
func SlotType(field *Value) types.Type {
	_, owner := slotOf(field)
	return owner
}

func (t *Trace) heldID(slot *Value, owner types.Type) *Value {
	fields := gotype.StructOf(owner)
	for i := 0; fields != nil && i < fields.NumFields(); i++ {
		if t.Model.holds[fields.Field(i)] == ID {
			return t.Field(slot, owner, i)
		}
	}
	return nil
}

// parallelID returns the entry, under the same key as name, of a table of ids.
func (t *Trace) parallelID(name *Value) *Value {
	for _, move := range t.Moves {
		if move.Kept && move.Role == ID && move.At.Slot == move.At.Place && t.Holds(move.At.Place) == ID {
			return t.Rebase(name, name.Base, move.At.Table())
		}
	}
	return nil
}

// Was returns what v, a part of call, held in each of the values that were put in the call's list here.
func (t *Trace) Was(v *Value, call *Call) (held []Given) {
	if call == nil || call.List() == nil {
		return nil
	}
	for _, item := range call.List().Items() {
		for _, from := range item.Value.Options() {
			if from.Kind == flow.Address {
				from = from.Base
			}
			if from.Kind != flow.Const {
				held = append(held, Given{item, t.Load(t.Rebase(v, call.Value, from), item.Point)})
			}
		}
	}
	return held
}

// IsMadeUp reports whether v is text that owes nothing to any id: at most to call's other parts, and to numbers.
func (t *Trace) IsMadeUp(v *Value, call *Call) bool {
	return v.Kind != flow.Const && !v.MayUse(func(input *Value) bool {
		if input.Kind == flow.Position {
			return gotype.IsString(gotype.KeyOf(input.Loop.Over.Type)) // the key of a map may be the id
		}
		isText := input.Type == nil || gotype.IsString(gotype.Pointee(input.Type))
		mayBeID := isText && !t.Is(call, Name, Index, Args)(input) || input.Bare() == call.Value
		return input.Is(flow.Field, flow.Elem, flow.Input) && mayBeID
	})
}

// Site returns where to report that b lacks v: where it is made or, if that is in a constructor, the call that has v
// at hand.
func (b *Build) Site(v *Value) ast.Node {
	scope := b.First().Scope
	for scope.Kind != flow.Body {
		scope = scope.Parent
	}
	given := slices.ContainsFunc(scope.Args, func(arg *Value) bool { return v.Within(arg.Bare()) })
	_, declared := scope.Node.(*ast.FuncDecl)
	if declared && scope.Call != nil && !given && !scope.Contains(v.Root().Born) {
		return scope.Call
	}
	return b.Node()
}
