package flow

import (
	"go/types"
	"slices"
)

type pathKey struct {
	base, key *Value
	name      string
	kind      Kind
}

// maxOptions is how many alternatives a value may have before it counts as unknown.
const maxOptions = 8

func (t *Trace) newValue(v Value) *Value {
	if len(t.spare) == 0 {
		t.spare = make([]Value, 32)
	}
	made := &t.spare[0]
	t.spare, t.lastID = t.spare[1:], t.lastID+1
	*made = v
	made.id = t.lastID
	return made
}

// path returns the one value that is a step of the given kind from base.
func (t *Trace) path(base *Value, kind Kind, name string, key *Value) *Value {
	if key != nil && key.Kind == Const && key.Const != nil {
		text := key.Const.ExactString()
		if t.consts[text] == nil {
			t.consts[text] = key
		}
		key = t.consts[text]
	}
	id := pathKey{base, key, name, kind}
	v := t.paths[id]
	if v == nil {
		v = t.newValue(Value{Kind: kind, Base: base, Name: name, Key: key})
		t.paths[id] = v
		if v.IsPath() {
			base.Children = append(base.Children, v)
		}
		switch kind {
		case Field:
			t.Fields = append(t.Fields, v)
		case Elem:
			t.Subscripts = append(t.Subscripts, v)
		}
	}
	return v
}

// each applies step to every option of v but nil, so that no path runs through a choice.
func (t *Trace) each(v *Value, step func(*Value) *Value) *Value {
	var options []*Value
	for _, option := range v.Args {
		if option.Kind != Const && (!isEmptyStruct(option) || option.Var == nil || len(v.Args) > 2 || v.Args[0].Root().Kind != Result) {
			options = append(options, step(option))
		}
	}
	return t.choice(options...)
}

// Field returns the place of field i of the struct, of type owner, that base is or points to.
func (t *Trace) Field(base *Value, owner types.Type, i int) *Value {
	if base.Kind == Choice {
		return t.each(base, func(option *Value) *Value { return t.Field(option, owner, i) })
	}
	if Is[*types.Pointer](owner) || base.Kind == Address {
		base = t.Deref(base)
	}
	fields := StructOf(owner)
	field := fields.Field(i)
	for _, child := range base.Children[:min(len(base.Children), maxOptions)] {
		if child.Var == field {
			return child
		}
	}
	v := t.path(base, Field, field.Name(), nil)
	if v.Var == nil {
		v.Var, v.Type, v.Owner = field, field.Type(), Pointee(owner)
		v.Name, v.Tag = WireName(fields, i)
	}
	return v
}

// Entry is like member, for a string that the source never reads.
func (t *Trace) Entry(base *Value, key string) *Value {
	v := t.member(base, key)
	v.Type, v.Tag = types.Typ[types.String], key
	return v
}

// member returns the entry of a generic map or document under a constant key.
func (t *Trace) member(base *Value, key string) *Value {
	if base.Kind == Choice {
		return t.each(base, func(option *Value) *Value { return t.member(option, key) })
	}
	return t.path(base, Field, Fold(key), nil)
}

func (t *Trace) elem(base, key *Value, typ types.Type) *Value {
	if base.Kind == Choice {
		return t.each(base, func(option *Value) *Value { return t.elem(option, key, typ) })
	}
	v := t.path(base, Elem, "", key)
	if v.Type == nil && !IsMissing(typ) {
		v.Type = typ
	}
	return v
}

// End returns the place of the next element of list, which stands for any of them.
func (t *Trace) End(list *Value) *Value {
	if list.Kind == Choice {
		return t.each(list, t.End)
	}
	return t.elem(list, t.path(list, Length, "", nil), ElemOf(list.Type))
}

// Deref returns the place that pointer points to.
func (t *Trace) Deref(pointer *Value) *Value {
	switch pointer.Kind {
	case Address:
		return pointer.Base
	case Choice:
		return t.each(pointer, t.Deref)
	}
	v := t.path(pointer, Deref, "", nil)
	if Is[*types.Pointer](pointer.Type) {
		v.Type = Pointee(pointer.Type)
	}
	return v
}

func (t *Trace) address(place *Value) *Value {
	switch place.Kind {
	case Deref:
		return place.Base
	case Choice:
		return t.each(place, t.address)
	}
	if place.Pointer == nil {
		place.Pointer = t.newValue(Value{Kind: Address, Base: place})
	}
	return place.Pointer
}

// Rebase returns the path that leads from to as v leads from from.
func (t *Trace) Rebase(v, from, to *Value) *Value {
	if v == from || !v.IsPath() {
		return to
	}
	base := t.Rebase(v.Base, from, to)
	step := func(base *Value) *Value {
		switch {
		case v.Kind == Deref:
			return t.Deref(base)
		case v.Kind == Elem:
			return t.elem(base, v.Key, v.Type)
		case v.Var == nil:
			return t.member(base, v.Name)
		}
		moved := t.path(base, Field, v.Var.Name(), nil)
		moved.Var, moved.Type, moved.Owner, moved.Name, moved.Tag = v.Var, v.Type, v.Owner, v.Name, v.Tag
		return moved
	}
	if base.Kind == Choice {
		return t.each(base, step)
	}
	return step(base)
}

// choice returns the value that is one of options.
func (t *Trace) choice(options ...*Value) *Value {
	if len(options) == 1 {
		return options[0]
	}
	var flat []*Value
	for _, option := range options {
		for _, v := range option.Options() {
			if !slices.Contains(flat, v) {
				flat = append(flat, v)
			}
		}
	}
	// A new object that was filed under one of the other options is that option.
	all := slices.Clone(flat)
	flat = slices.DeleteFunc(flat, func(v *Value) bool {
		return v.Bare().Kind == Object && slices.ContainsFunc(v.Bare().Homes, func(home *Store) bool {
			return home.Place != v && home.Value == v && slices.Contains(all, home.Place)
		})
	})
	if len(flat) == 1 {
		return flat[0]
	}
	if len(flat) == 0 || len(flat) > maxOptions {
		return t.newValue(Value{Kind: Input})
	}
	var ids [maxOptions]int
	for i, v := range flat {
		ids[i] = v.id
	}
	if t.choices[ids] == nil {
		t.choices[ids] = t.newValue(Value{Kind: Choice, Args: flat, Type: flat[0].Type})
	}
	return t.choices[ids]
}
