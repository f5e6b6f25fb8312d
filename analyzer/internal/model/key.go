package model

import (
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/flow"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/libcall"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// A Basis is what a slot's key, or an outgoing index, is worked out from.
type Basis uint8

// The bases of a key.
const (
	Unknown Basis = iota
	ByIndex
	Remapped
	ByPosition
	ByCounter
	ByConstant
	ByChoice
	ByID
	ByName
	ByAddress
	ByLatest
	ByAnyKey
)

func (b Basis) String() string {
	return [...]string{
		Unknown:    "something unknown",
		ByIndex:    "the call's index",
		Remapped:   "something looked up or computed with the index",
		ByPosition: "the position in the chunk",
		ByCounter:  "a count that restarts with each chunk",
		ByConstant: "a constant",
		ByChoice:   "the index of the choice",
		ByID:       "the call's id",
		ByName:     "the function's name",
		ByAddress:  "the pointer to the index",
		ByLatest:   "the call that was started last",
		ByAnyKey:   "whichever key a range over a map gives last",
	}[b]
}

// UsesIndex reports whether the key follows the call's own index.
func (b Basis) UsesIndex() bool { return b == ByIndex || b == Remapped }

// Restarts reports whether the key starts again with each chunk.
func (b Basis) Restarts() bool { return b == ByPosition || b == ByCounter }

// A Key is a basis with the value that has it.
type Key struct {
	Basis Basis
	Value *Value
}

// KeyOf tells what v, a number or key given to call, is based on.
func (t *Trace) KeyOf(v *Value, call *Call) Key { return keyer{t, call, map[*Value]Key{}}.of(v) }

// A keyer judges each value once, so that cycles end and shared operands cost nothing.
type keyer struct {
	*Trace
	call  *Call
	known map[*Value]Key
}

func (k keyer) of(v *Value) Key {
	if _, seen := k.known[v]; !seen {
		k.known[v] = Key{Unknown, v}
		k.known[v] = k.judge(v)
	}
	return k.known[v]
}

func (k keyer) judge(v *Value) Key {
	if part := k.PartOf(v); part.Call == k.call && v.Kind != flow.Address {
		return Key{[Copy]Basis{Index: ByIndex, ID: ByID, Name: ByName}[part.Role], v}
	}
	basis := Unknown
	switch {
	case v.Kind == flow.Const:
		basis = ByConstant
	case v.Is(flow.Choice, flow.Operation) || v.Does == libcall.Formats:
		return k.combine(v, v.Args)
	case v.Kind == flow.Object && len(v.Members()) > 0:
		return k.combine(v, contents(v))
	case v.Kind == flow.Address:
		return k.of(k.Load(v.Base, Point{Scope: k.Scope, Seq: k.Scope.End - 1}))
	case v.Kind == flow.Position && k.isPosition(v):
		basis = ByPosition
	case v.Kind == flow.Length && k.Outlives(v.Base, k.call):
		basis = ByLatest
	case v.Kind == flow.Length && k.restarts(v.Base) && len(v.Base.Items()) > 0:
		basis = ByCounter
	case v.Kind == flow.Elem && k.of(v.Key).Basis.UsesIndex():
		basis = Remapped
	case named(v, dialect.IndexField) && k.numbersChoice(v):
		basis = ByChoice
	case v.Kind == flow.Variable:
		basis = k.variable(v)
	case v.Kind == flow.Position && gotype.Is[*types.Map](v.Loop.Over.Type) && v.Loop.End < k.call.Chunk.End:
		if !k.searches(v.Loop) {
			basis = ByAnyKey
		}
	}
	return Key{basis, v}
}

// searches reports whether some test in a loop looks at the key or the entry of its pass.
func (t *Trace) searches(loop *Scope) bool {
	ofPass := func(v *Value) bool {
		for step := range v.Path() {
			if step == loop.Position || step.Key == loop.Position {
				return true
			}
		}
		return false
	}
	return slices.ContainsFunc(flow.During(t.Tests, loop), func(test flow.Test) bool { return test.MayUse(ofPass) })
}

// contents returns what was written to the fields and elements of v.
func contents(v *Value) (values []*Value) {
	for _, member := range v.Members() {
		for _, store := range member.Stores {
			values = append(values, store.Value)
		}
	}
	return values
}

// combine gives the basis of a value made from others: the index if any is based on it,
// otherwise the one basis that all but the constants share.
func (k keyer) combine(v *Value, from []*Value) Key {
	shared, computed := Key{ByConstant, v}, v.Kind != flow.Choice
	for _, input := range from {
		switch key := k.of(input); {
		case key.Basis == ByIndex && !computed:
			return key
		case key.Basis.UsesIndex():
			return Key{Remapped, v}
		case key.Basis == ByConstant:
		case shared.Basis == ByConstant, shared.Basis == ByChoice && computed:
			shared = key
		case key.Basis == ByLatest && (shared.Basis == ByID || shared.Basis == ByName),
			shared.Basis == ByLatest && key.Basis == ByID:
			shared.Basis = ByLatest
		case shared.Basis != key.Basis && (key.Basis != ByChoice || !computed):
			shared.Basis = Unknown
		}
	}
	if shared.Basis == ByConstant && !computed || len(from) == 0 {
		shared.Basis = Unknown // it varies with some condition
	}
	return shared
}

// isPosition reports whether the loop counter v walks a list that came with the chunk and holds the call.
func (k keyer) isPosition(v *Value) bool {
	for step := range k.call.Value.Path() {
		if step.Kind != flow.Elem {
			continue
		}
		// In response.output, which is the whole of a reply, an entry's position is its index.
		list := step.Base
		numbered := named(list.Bare(), dialect.OutputField) && named(list.Parent(), dialect.ResponseField)
		came := !k.Outlives(list, k.call) && (list.Is(flow.Field, flow.Input) || k.call.Chunk != k.Scope)
		return step.Key == v && v.Loop != k.call.Chunk && came && !numbered
	}
	return false
}

// numbersChoice reports whether index belongs to the choice or the candidate that holds the call.
func (k keyer) numbersChoice(index *Value) bool {
	choice := index.Parent()
	if !k.call.Value.Within(choice) {
		return false
	}
	delta := under(k.call.Value, dialect.DeltaField)
	isChoice := index.Owner == nil || under(index, dialect.ChoicesField) != nil ||
		has(index.Owner, dialect.FinishReasonField)
	holdsDelta := k.call.Format == Chat && delta != nil && above(delta) == choice
	return named(choice.Parent(), dialect.CandidatesField) || isChoice && holdsDelta
}

// restarts reports whether v is made anew, from nothing, for each chunk.
func (k keyer) restarts(v *Value) bool {
	return v.IsLocal() && !k.IsKept(v, k.call) && !slices.ContainsFunc(v.Stores, func(store *Store) bool {
		return store.Op == flow.Clobber && v.Kind == flow.Variable ||
			store.Sets() && !store.Value.Is(flow.Const, flow.Object)
	})
}

func (k keyer) variable(v *Value) Basis {
	counts := slices.ContainsFunc(v.Stores, func(store *Store) bool { return store.Op == flow.Step })
	if counts && k.restarts(v) {
		return ByCounter
	}
	basis := Unknown
	for _, store := range v.Stores {
		if !store.Sets() || store.Value.Kind == flow.Variable {
			continue
		}
		switch k.of(store.Value).Basis {
		case ByIndex, Remapped:
			return Remapped
		case ByID, ByName, ByLatest:
			basis = ByLatest
		}
	}
	return basis
}

// slotKey tells what picks the slot that move writes.
func (t *Trace) slotKey(move *Move) Key {
	slot := move.At.Slot
	if slot == nil {
		return Key{}
	}
	// In slots[tc.Index][k], the outer key has told the calls apart.
	for step := range slot.Base.Path() {
		if step.Kind == flow.Elem && t.KeyOf(step.Key, move.Call).Basis.UsesIndex() {
			return Key{Remapped, step.Key}
		}
	}
	key := t.KeyOf(slot.Key, move.Call)
	byPointer := gotype.Is[*types.Pointer](slot.Key.Type) && gotype.Is[*types.Pointer](gotype.KeyOf(slot.Base.Type))
	if key.Basis == ByIndex && key.Value == slot.Key && byPointer {
		key.Basis = ByAddress
	}
	for _, option := range slot.Key.Options() {
		if key.Basis == Unknown && option.Kind == flow.Position && option.Loop.Walks() == slot.Base {
			return t.searchKey(option.Loop, move.Call)
		}
	}
	return key
}

// searchKey tells what a search for the slot compares: for i := range slots { if slots[i].ID == tc.ID {
func (t *Trace) searchKey(search *Scope, call *Call) Key {
	key := Key{Unknown, search.Position}
	for _, c := range t.Comparisons(search) {
		if !c.Equates() || c.Subject.Kind == flow.Const || c.Other.Kind == flow.Const {
			continue
		}
		switch found := t.KeyOf(c.Subject, call); found.Basis {
		case ByIndex, Remapped:
			return Key{Remapped, c.Subject}
		case ByID, ByName, ByPosition, ByCounter, ByChoice:
			key = found
		}
	}
	return key
}

// KeysTable reports whether call's index is the key of some table.
func (t *Trace) KeysTable(call *Call) bool {
	return slices.ContainsFunc(t.Subscripts, func(elem *Value) bool { return t.Is(call, Index)(elem.Key) })
}

// StoresIn returns the writes inside scope.
func (t *Trace) StoresIn(scope *Scope) []*Store { return flow.During(t.Stores, scope) }
