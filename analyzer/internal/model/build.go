package model

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/flow"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// A Build is a value that the code fills with the parts of a call.
type Build struct {
	Value  *Value
	Type   types.Type // nil for a generic map
	Given  [Copy][]Given
	Source *Call // that its name or arguments come from; nil if they come from a slot
	Origin Origin
	Trace  *Trace

	aliases []flow.Alias
	around  []*Value // the value, the objects that it is put in, and the other objects in those
}

// A Given is a value written to a field of a Build.
type Given struct {
	*Store
	Value *Value // differs from the store's when that copies a whole struct
}

// Node returns where the source makes the value, or first fills it.
func (b *Build) Node() ast.Node {
	if literal, ok := b.Value.Node.(*ast.CompositeLit); ok && len(literal.Elts) > 0 {
		return literal
	}
	return b.First().Node
}

// First returns the write that gives the value its name or, failing that, its arguments.
func (b *Build) First() *Store { return slices.Concat(b.Given[Name], b.Given[Args])[0].Store }

// Gets reports whether the value is given the part.
func (b *Build) Gets(role Role) bool { return len(b.Given[role]) > 0 }

func (t *Trace) findBuilds() {
	if len(t.ToolCalls) == 0 && len(t.Model.holds) == 0 {
		return
	}
	for _, c := range t.Calls {
		t.findConstructed(c)
	}
	seen := map[*Value]bool{}
	for _, store := range t.Stores {
		place := store.Place
		isPart := place.IsField() && RoleOf(place.Name) >= Name || named(place, dialect.WrapperFields...)
		if !store.Sets() || !isPart {
			continue
		}
		holder, typ := t.holder(place)
		// Of a literal whose type is missing, it is unknown what other fields it could have been given.
		untyped := holder.Kind == flow.Object && gotype.IsMissing(holder.Type)
		if seen[holder] || !holder.IsLocal() || holder.Kind == flow.Variable || untyped {
			continue
		}
		b := t.newBuild(holder, typ)
		for _, alias := range b.aliases {
			seen[alias.Value] = true
		}
		b.Source = t.sourceOf(b)
		open := typ == nil && t.anyAlias(holder, IsOpen)
		if (b.Gets(Name) || b.Gets(Args)) && !open {
			t.addBuild(b)
		}
	}
}

func (t *Trace) newBuild(v *Value, typ types.Type) *Build {
	b := &Build{Value: v, Type: typ, Trace: t, aliases: t.Aliases(v)}
	for _, alias := range b.aliases {
		t.collect(b, alias.Value, true)
	}
	return b
}

func (t *Trace) addBuild(b *Build) {
	if t.isUntracked(b.Value) {
		return
	}
	b.around = surroundings(b.aliases)
	t.findOrigin(b)
	t.Model.noteOptionalID(b)
	if t.Builds = append(t.Builds, b); b.Source != nil {
		b.Source.Builds = append(b.Source.Builds, b)
	}
}

func (t *Trace) sourceOf(b *Build) *Call {
	for _, given := range slices.Concat(b.Given[Args], b.Given[Name]) {
		for _, part := range t.Carried(given.Value, given.Point) {
			if part.Role >= Name {
				return part.Call
			}
		}
	}
	return nil
}

// findConstructed takes a call into another package for a constructor, if it is given a name and arguments and
// returns a call: anthropic.NewToolUseBlock(id, input, name).
func (t *Trace) findConstructed(c *flow.Call) {
	isForeign := c.Func != nil && c.Recv == nil && c.Func.Pkg() != t.Model.Pass.Pkg
	if !isForeign || c.Result == nil || !t.Model.IsCallType(c.Result.Type) {
		return
	}
	b := t.newBuild(c.Result, gotype.Pointee(c.Result.Type))
	store := &Store{Point: c.Point, Place: c.Result, Node: c.Node}
	for _, arg := range c.Args {
		role := ID // whatever else it is given may be, or lead to, the id
		for _, input := range arg.Inputs() {
			if held := max(t.PartOf(input).Role, t.Holds(input)); held == Name || held == Args {
				role = held
			}
		}
		if role != ID || !gotype.IsBasic(arg.Type, types.IsNumeric|types.IsBoolean) {
			b.Given[role] = slices.Insert(b.Given[role], 0, Given{store, arg})
		}
	}
	if b.Gets(Name) && b.Gets(Args) {
		t.addBuild(b)
	}
}

// holder returns the call that field is a part of, past the struct that wraps name and arguments.
func (t *Trace) holder(field *Value) (*Value, types.Type) {
	for _, alias := range t.Aliases(field.Parent()) {
		wrapper := alias.Bare()
		if named(wrapper, dialect.WrapperFields...) && FieldFor(field.Owner, ID) < 0 && !isGemini(field.Owner) {
			return wrapper.Parent(), wrapper.Owner
		}
	}
	return field.Parent(), field.Owner
}

// collect notes what holder's fields are given. Only the call itself, which is outermost, has a wrapper.
func (t *Trace) collect(b *Build, holder *Value, outermost bool) {
	// An element may be set to a literal and filled further where it stands.
	for _, store := range holder.Stores {
		literal := store.Value.Bare()
		if holder == b.Value && store.Sets() && literal.Kind == flow.Object && literal != holder {
			t.collect(b, literal, outermost)
		}
	}
	for _, member := range fieldsOf(holder) {
		role, wraps := RoleOf(member.Name), outermost && named(member, dialect.WrapperFields...)
		if wraps {
			t.collect(b, member, false)
		}
		for _, store := range member.Stores {
			if role != None && store.Op != flow.Delete {
				b.Given[role] = append(b.Given[role], Given{store, store.Value})
			} else if wraps {
				t.collectWrapper(b, store)
			}
		}
	}
}

// fieldsOf returns the fields of v that the walk met, but for an item's own id, which is no part of its call.
func fieldsOf(v *Value) []*Value {
	return slices.DeleteFunc(v.Members(), func(member *Value) bool {
		return member.Kind != flow.Field || member.Name == dialect.IDField && isItem(member.Owner)
	})
}

func (t *Trace) collectWrapper(b *Build, store *Store) {
	for _, option := range store.Value.Options() {
		wrapper := option.Bare()
		if wrapper.Kind == flow.Object {
			t.collect(b, wrapper, false)
			continue
		}
		for _, role := range []Role{Index, Name, Args} {
			if i := FieldFor(wrapper.Type, role); i >= 0 {
				field := t.Field(wrapper, gotype.Pointee(wrapper.Type), i)
				b.Given[role] = append(b.Given[role], Given{store, t.Load(field, store.Point)})
			}
		}
	}
}

func surroundings(aliases []flow.Alias) (around []*Value) {
	add := func(v *Value) {
		if !slices.Contains(around, v) {
			around = append(around, v)
		}
	}
	for _, alias := range aliases {
		for step := range alias.Path() {
			if add(step); step.Kind == flow.Elem {
				break // what holds a list does not describe one element
			}
		}
	}
	own := slices.Clone(around)
	for _, holder := range own {
		for _, member := range fieldsOf(holder) {
			for _, store := range member.Stores {
				// What else is put in the value's own place is an alternative to it.
				if store.Value.Bare().Kind == flow.Object && !slices.Contains(own, member) {
					add(store.Value.Bare())
				}
			}
		}
	}
	return around
}

// IsOpen reports whether v is a generic map whose entries are set or deleted under keys that are not constants.
func IsOpen(v *Value) bool {
	return slices.ContainsFunc(v.Members(), func(member *Value) bool {
		return member.Kind == flow.Elem && len(member.Stores) > 0
	})
}
