package model

import (
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/flow"
)

// A Basis is what a slot's key, or an outgoing index, is worked out from.
type Basis uint8

// The bases of a key.
const (
	Unknown     Basis = iota
	ByIndex           // the call's own index
	Remapped          // something looked up or computed with it
	ByPosition        // the call's position in its chunk
	ByCounter         // a count that restarts with each chunk
	ByConstant        // a constant
	ByChoice          // the index of the choice
	ByID              // the call's id
	ByName            // the function's name
	ByAddress         // the *int that points to the index
	ByLatest          // the call that was started last
	BySharedVar       // a pointer to a counter that goes on changing
)

// A Key is a basis with the value that has it.
type Key struct {
	Basis Basis
	Value *flow.Value
}

// KeyOf tells what v, a number or key given to call, is based on.
func (t *Trace) KeyOf(v *flow.Value, call *Call) Key { return t.keyOf(v, call, 0) }

func (t *Trace) keyOf(v *flow.Value, call *Call, depth int) Key {
	of := func(inner *flow.Value) Key { return t.keyOf(inner, call, depth+1) }
	if depth > 6 {
		return Key{Unknown, v}
	}
	if part := t.PartOf(v); part.Call == call && v.Kind != flow.Address {
		return Key{map[Role]Basis{Index: ByIndex, ID: ByID, Name: ByName}[part.Role], v}
	}
	switch v.Kind {
	case flow.Const:
		return Key{ByConstant, v}
	case flow.Choice:
		return combine(v, v.Args, of, false)
	case flow.Operation:
		return combine(v, v.Args, of, true)
	case flow.Result:
		if v.Name == "Sprintf" || v.Name == "Itoa" || v.Name == "Sprint" {
			return combine(v, v.Args, of, true)
		}
	case flow.Address:
		if v.Base.Kind == flow.Variable && len(v.Base.Stores) == 1 {
			return of(v.Base.Stores[0].Value)
		}
		if held := t.Load(v.Base, flow.Point{Scope: t.Scope, Seq: t.Scope.End - 1}); held != v.Base {
			return of(held)
		}
		return of(v.Base)
	case flow.Position:
		if t.positions(v, call) {
			return Key{ByPosition, v}
		}
	case flow.Length:
		if t.Outlives(v.Base, call) {
			return Key{ByLatest, v}
		}
		if t.restartsWithChunk(v.Base, call) && len(v.Base.Items()) > 0 {
			return Key{ByCounter, v}
		}
	case flow.Elem:
		if inner := of(v.Key); inner.Basis == ByIndex || inner.Basis == Remapped {
			return Key{Remapped, v}
		}
	case flow.Object:
		var fields []*flow.Value
		for _, member := range v.Members() {
			for _, store := range member.Stores {
				fields = append(fields, store.Value)
			}
		}
		if len(fields) > 0 {
			return combine(v, fields, of, true)
		}
	case flow.Field:
		if v.Name == "index" && call.Value.Within(v.Parent()) && named(v.Parent().Parent(), "candidates") {
			return Key{ByChoice, v}
		}
		if v.Name == "index" && call.Value.Within(v.Parent()) && call.Dialect == Chat && under(call.Value, "delta") != nil &&
			under(call.Value, "delta").Parent() == v.Parent() && (v.Owner == nil || under(v, "choices") != nil || fieldNamed(v.Owner, "finishreason") >= 0) {
			return Key{ByChoice, v}
		}
	case flow.Variable:
		return t.variableKey(v, call, of)
	}
	return Key{Unknown, v}
}

// combine gives the basis of a value made from others: the index if any is based on it,
// otherwise the one basis that all but the constants share.
func combine(v *flow.Value, from []*flow.Value, of func(*flow.Value) Key, computed bool) Key {
	shared := Key{ByConstant, v}
	for _, input := range from {
		switch key := of(input); {
		case key.Basis == Remapped || key.Basis == ByIndex && computed:
			return Key{Remapped, v}
		case key.Basis == ByIndex:
			return key
		case key.Basis == ByConstant:
		case shared.Basis == ByConstant, shared.Basis == ByChoice && computed:
			shared = key
		case key.Basis == ByLatest && (shared.Basis == ByID || shared.Basis == ByName), shared.Basis == ByLatest && key.Basis == ByID:
			shared.Basis = ByLatest
		case shared.Basis != key.Basis && (key.Basis != ByChoice || !computed):
			shared.Basis = Unknown
		}
	}
	if shared.Basis == ByConstant && !computed {
		shared.Basis = Unknown // it varies with some condition
	}
	return shared
}

// positions reports whether the loop counter v walks a list that came with call's chunk and holds call.
func (t *Trace) positions(v *flow.Value, call *Call) bool {
	for step := range call.Value.Path() {
		if step.Kind == flow.Elem {
			return step.Key == v && v.Loop != call.Chunk && !isNumbered(step.Base) && !t.Outlives(step.Base, call) &&
				(step.Base.Kind == flow.Field || call.Chunk != t.Scope || step.Base.Kind == flow.Input)
		}
	}
	return false
}

func (t *Trace) restartsWithChunk(v *flow.Value, call *Call) bool {
	root := v.Root()
	if t.Outlives(v, call) || root.Kind != flow.Variable && root.Kind != flow.Object {
		return false
	}
	_, kept := t.Locate(v, call)
	return !kept && !slices.ContainsFunc(v.Stores, func(store *flow.Store) bool {
		return store.Op == flow.Set && store.Value.Kind != flow.Const && store.Value.Kind != flow.Object && store.Value != v
	})
}

func (t *Trace) variableKey(v *flow.Value, call *Call, of func(*flow.Value) Key) Key {
	counts := slices.ContainsFunc(v.Stores, func(store *flow.Store) bool { return store.Op == flow.Step })
	if counts && t.restartsWithChunk(v, call) && !slices.ContainsFunc(v.Stores, func(store *flow.Store) bool {
		return store.Op == flow.Clobber || store.Op == flow.Set && !store.Value.IsZero()
	}) {
		return Key{ByCounter, v}
	}
	key := Key{Unknown, v}
	for _, store := range v.Stores[:min(len(v.Stores), 8)] {
		if store.Op != flow.Set || store.Value.Kind == flow.Variable {
			continue
		}
		switch of(store.Value).Basis {
		case ByIndex, Remapped:
			return Key{Remapped, v}
		case ByID, ByName, ByLatest:
			key.Basis = ByLatest
		}
	}
	return key
}

// SlotKey tells what picks the slot that move writes.
func (t *Trace) SlotKey(move *Move) Key {
	call, slot := move.Part.Call, move.At.Slot
	for step := range move.At.Place.Path() {
		if step.Kind == flow.Elem && step != slot {
			if outer := t.KeyOf(step.Key, call); outer.Basis == ByIndex || outer.Basis == Remapped {
				return Key{Remapped, step.Key}
			}
		}
	}
	key := t.KeyOf(slot.Key, call)
	if key.Basis == ByIndex && flow.Is[*types.Pointer](key.Value.Type) && key.Value == slot.Key && isMapOfPointers(slot.Base) {
		key.Basis = ByAddress
	}
	if key.Basis != Unknown {
		return key
	}
	// A search for the slot is keyed on what it compares.
	for _, option := range slot.Key.Options() {
		if option.Kind == flow.Position && (option.Loop.Over == slot.Base || option.Loop.Over.Base == slot.Base) {
			return t.searchKey(option.Loop, call)
		}
	}
	return key
}

func isMapOfPointers(table *flow.Value) bool {
	if table.Type == nil {
		return false
	}
	m, ok := table.Type.Underlying().(*types.Map)
	return ok && flow.Is[*types.Pointer](m.Key())
}

func (t *Trace) searchKey(search *flow.Scope, call *Call) Key {
	key := Key{Unknown, search.Position}
	for _, test := range flow.During(t.Tests, search) {
		for _, compared := range test.Inputs() {
			if compared.Kind != flow.Operation || compared.Name != "==" && compared.Name != "!=" ||
				slices.ContainsFunc(compared.Args, func(arg *flow.Value) bool { return arg.Kind == flow.Const }) {
				continue
			}
			for _, operand := range compared.Args {
				switch found := t.KeyOf(operand, call); found.Basis {
				case ByIndex, Remapped:
					return Key{Remapped, operand}
				case ByID, ByName, ByPosition, ByCounter, ByChoice:
					key = found
				}
			}
		}
	}
	return key
}
