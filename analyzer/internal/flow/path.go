package flow

import (
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
)

type pathKey struct {
	base, key *Value
	name      string
	kind      Kind
}

// path returns the one value that is the given step from its Base. A frozen trace does not keep a new one.
func (t *Trace) path(step Value, name string) *Value {
	id := pathKey{step.Base, step.Key, name, step.Kind}
	if step.Key.Is(Const) && step.Key.Const != nil {
		id.key, id.name = nil, step.Key.Const.ExactString()
	}
	if v := t.paths[id]; v != nil {
		return v
	}
	v := new(step)
	if t.frozen {
		return v
	}
	t.paths[id] = v
	if v.IsPath() {
		v.Base.children = append(v.Base.children, v)
	}
	switch v.Kind {
	case Field:
		t.Fields = append(t.Fields, v)
	case Elem:
		t.Subscripts = append(t.Subscripts, v)
	}
	return v
}

// each applies step to every option of v but nil, so that no path runs through a choice.
func (t *Trace) each(v *Value, step func(*Value) *Value) *Value {
	if v.Kind != Choice {
		return step(v)
	}
	// After "var c Chunk; if ok { c = decoded }" only what was decoded is worth reading.
	decoded := len(v.Args) == 2 && v.Args[0].Root().Kind == Result
	var options []*Value
	for _, option := range v.Args {
		unfilled := decoded && option.isEmptyStruct() && option.Var != nil
		if option.Kind != Const && !unfilled {
			options = append(options, step(option))
		}
	}
	return t.choice(options...)
}

// Field returns the place of field i of the struct, of type owner, that base is or points to.
func (t *Trace) Field(base *Value, owner types.Type, i int) *Value {
	fields := gotype.StructOf(owner)
	field := fields.Field(i)
	return t.each(base, func(base *Value) *Value {
		if gotype.Is[*types.Pointer](owner) || base.Kind == Address {
			base = t.Deref(base)
		}
		if v := t.paths[pathKey{base, nil, field.Name(), Field}]; v != nil {
			return v // without parsing the tag again
		}
		v := Value{Kind: Field, Base: base, Var: field, Type: field.Type(), Owner: gotype.Pointee(owner)}
		v.Name, v.Tag = gotype.WireName(fields, i)
		return t.path(v, field.Name())
	})
}

// Entry is like member, for a string that the source never reads.
func (t *Trace) Entry(base *Value, key string) *Value {
	name := gotype.Fold(key)
	return t.path(Value{Kind: Field, Base: base, Name: name, Type: types.Typ[types.String], Tag: key}, name)
}

// member returns the entry of a generic map or document under a constant key.
func (t *Trace) member(base *Value, key string) *Value {
	name := gotype.Fold(key)
	return t.each(base, func(base *Value) *Value { return t.path(Value{Kind: Field, Base: base, Name: name}, name) })
}

func (t *Trace) elem(base, key *Value, typ types.Type) *Value {
	if base.Kind == Choice && key.Kind == Position {
		empty := func(list *Value) bool { return t.findsEmpty(key.Loop, list) }
		if lists := slices.DeleteFunc(slices.Clone(base.Args), empty); len(lists) > 0 {
			base = t.choice(lists...)
		}
	}
	return t.each(base, func(base *Value) *Value {
		v := t.path(Value{Kind: Elem, Base: base, Key: key}, "")
		if v.Type == nil && !gotype.IsMissing(typ) && !t.frozen {
			v.Type = typ
		}
		return v
	})
}

// findsEmpty reports whether list is in a placeholder that was made in the pass around loop, and never filled:
//
//	choice := Choice{Delta: &Delta{}}
//	if len(chunk.Choices) > 0 { choice = chunk.Choices[0] }
//	for range choice.Delta.ToolCalls {}
func (t *Trace) findsEmpty(loop *Scope, list *Value) bool {
	root, outer := list.Root(), loop.Parent.Repeater()
	if list.Kind != Field || root.Kind != Object || outer != nil && !outer.Contains(root.Born) {
		return false
	}
	for step := range list.Path() {
		holdsObject := step.Kind == Field && len(step.Stores) == 1 && step.Stores[0].Value.Bare().Kind == Object
		switch {
		case step != list && holdsObject && step.Stores[0].Value.Bare().Born.Seq > root.Born.Seq:
			return t.findsEmpty(loop, t.Rebase(list, step, step.Stores[0].Value))
		case step.Kind == Elem || len(step.Stores) > 0:
			return false
		}
	}
	return len(list.Items()) == 0
}

func (t *Trace) length(v *Value) *Value { return t.path(Value{Kind: Length, Base: v}, "") }

// End returns the place of the next element of list, which stands for any of them.
func (t *Trace) End(list *Value) *Value {
	return t.each(list, func(list *Value) *Value { return t.elem(list, t.length(list), gotype.ElemOf(list.Type)) })
}

// Deref returns the place that pointer points to.
func (t *Trace) Deref(pointer *Value) *Value {
	return t.each(pointer, func(pointer *Value) *Value {
		if pointer.Kind == Address {
			return pointer.Base
		}
		v := Value{Kind: Deref, Base: pointer}
		if gotype.Is[*types.Pointer](pointer.Type) {
			v.Type = gotype.Pointee(pointer.Type)
		}
		return t.path(v, "")
	})
}

func (w *walker) address(place *Value) *Value {
	return w.each(place, func(place *Value) *Value {
		if place.Kind == Deref {
			return place.Base
		}
		if place.Pointer == nil {
			place.Pointer = &Value{Kind: Address, Base: place}
		}
		return place.Pointer
	})
}

// Rebase returns the path that leads from to as v leads from from.
func (t *Trace) Rebase(v, from, to *Value) *Value {
	if v == from || !v.IsPath() {
		return to
	}
	return t.each(t.Rebase(v.Base, from, to), func(base *Value) *Value {
		switch {
		case v.Kind == Deref:
			return t.Deref(base)
		case v.Kind == Elem:
			return t.elem(base, v.Key, v.Type)
		case v.Var == nil:
			return t.member(base, v.Name)
		}
		moved := Value{Kind: Field, Base: base, Var: v.Var, Type: v.Type, Owner: v.Owner, Name: v.Name, Tag: v.Tag}
		return t.path(moved, v.Var.Name())
	})
}

// choice returns the value that is one of options.
func (t *Trace) choice(options ...*Value) *Value {
	if len(options) == 1 {
		return options[0]
	}
	var all []*Value
	for _, option := range options {
		for _, v := range option.Options() {
			if !slices.Contains(all, v) {
				all = append(all, v)
			}
		}
	}
	// A new object that was filed under one of the other options is that option.
	flat := slices.DeleteFunc(slices.Clone(all), func(v *Value) bool {
		return v.Bare().Kind == Object && slices.ContainsFunc(v.Bare().StoredBy, func(filed *Store) bool {
			return filed.Place != v && filed.Value == v && slices.Contains(all, filed.Place)
		})
	})
	if len(flat) == 1 {
		return flat[0]
	}
	if len(flat) == 0 || len(flat) > maxOptions {
		return &Value{Kind: Unknown, Args: flat}
	}
	var id [maxOptions]*Value
	copy(id[:], flat)
	v := t.choices[id]
	if v == nil {
		v = &Value{Kind: Choice, Args: flat, Type: flat[0].Type}
	}
	if !t.frozen {
		t.choices[id] = v
	}
	return v
}
