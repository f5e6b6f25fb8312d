package model

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/flow"
)

// A Build is a value that the code fills with the parts of a call.
type Build struct {
	Value   *flow.Value
	Type    types.Type // nil for a generic map
	Aliases []flow.Alias
	Given   [Copy][]Given
	Source  *Call // that its name or arguments come from; nil if they come from a slot
}

// A Given is a value written to a field of a Build.
type Given struct {
	*flow.Store
	Value *flow.Value // differs from the store's when that copies a whole struct
}

// Node returns where the source makes the value, or first fills it.
func (b *Build) Node() ast.Node {
	if literal, ok := b.Value.Node.(*ast.CompositeLit); ok && len(literal.Elts) > 0 {
		return literal
	}
	return b.First().Node
}

// First returns the write that gives the value its name or, failing that, its arguments.
func (b *Build) First() *flow.Store {
	return slices.Concat(b.Given[Name], b.Given[Args])[0].Store
}

func (t *Trace) findBuilds() {
	if len(t.ToolCalls) == 0 && len(t.Model.holds) == 0 {
		return
	}
	for _, c := range t.Calls {
		t.findConstructed(c)
	}
	seen := map[*flow.Value]bool{}
	for _, store := range t.Stores {
		place := store.Place
		if place.Kind != flow.Field || store.Op != flow.Set {
			continue
		}
		if role := RoleOf(place.Name); role != Name && role != Args && !named(place, wrappers...) {
			continue
		}
		holder, typ := t.holder(place)
		if root := holder.Root(); seen[holder] || root.Kind != flow.Object && root.Kind != flow.Variable || holder.Kind == flow.Variable {
			continue
		}
		seen[holder] = true
		if holder.Kind == flow.Object && flow.IsMissing(holder.Type) {
			continue // what fields it could have been given is unknown
		}
		b := &Build{Value: holder, Type: typ, Aliases: t.Aliases(holder)}
		for _, alias := range b.Aliases {
			seen[alias.Value] = true
			t.collect(b, alias.Value, 0)
		}
		for _, given := range slices.Concat(b.Given[Args], b.Given[Name]) {
			for _, part := range t.Carried(given.Value, given.Point) {
				if b.Source == nil && (part.Role == Args || part.Role == Name) {
					b.Source = part.Call
				}
			}
		}
		if len(b.Given[Name])+len(b.Given[Args]) == 0 || slices.ContainsFunc(b.Aliases, func(alias flow.Alias) bool { return b.Type == nil && IsOpen(alias.Value) }) {
			continue
		}
		t.Builds = append(t.Builds, b)
		if b.Source != nil {
			b.Source.Builds = append(b.Source.Builds, b)
		}
	}
}

// findConstructed takes a call into another package for a constructor, if it is given
// a name and arguments and returns a call.
func (t *Trace) findConstructed(c *flow.Call) {
	if c.Func == nil || c.Recv != nil || c.Result == nil || c.Func.Pkg() == t.Model.Pass.Pkg || !t.Model.IsCallType(c.Result.Type) {
		return
	}
	b := &Build{Value: c.Result, Type: flow.Pointee(c.Result.Type), Aliases: t.Aliases(c.Result)}
	store := &flow.Store{Point: c.Point, Place: c.Result, Node: c.Node}
	for _, arg := range c.Args {
		role := ID // whatever else it is given may be, or lead to, the id
		for _, input := range arg.Inputs() {
			if held := max(t.PartOf(input).Role, t.Holds(input)); held == Name || held == Args {
				role = held
			}
		}
		if role != ID || !flow.IsBasic(arg.Type, types.IsNumeric|types.IsBoolean) {
			b.Given[role] = append(b.Given[role], Given{store, arg})
		}
	}
	for _, alias := range b.Aliases {
		t.collect(b, alias.Value, 0)
	}
	if len(b.Given[Name]) > 0 && len(b.Given[Args]) > 0 {
		t.Builds = append(t.Builds, b)
	}
}

// holder returns the call that field is a part of, past the struct that wraps name and arguments.
func (t *Trace) holder(field *flow.Value) (*flow.Value, types.Type) {
	for _, alias := range t.Aliases(field.Parent()) {
		if wrapper := alias.Bare(); named(wrapper, wrappers...) && FieldFor(field.Owner, ID) < 0 && !isGemini(field.Owner) {
			return wrapper.Parent(), wrapper.Owner
		}
	}
	return field.Parent(), field.Owner
}

func (t *Trace) collect(b *Build, holder *flow.Value, depth int) {
	// An element may be set to a literal and filled further where it stands.
	for _, store := range holder.Stores {
		if literal := store.Value.Bare(); holder == b.Value && store.Op == flow.Set && literal.Kind == flow.Object && literal != holder {
			t.collect(b, literal, depth)
		}
	}
	for _, member := range holder.Members() {
		role := RoleOf(member.Name)
		if member.Kind != flow.Field || member.Name == "id" && isItem(member.Owner) {
			continue
		}
		for _, store := range member.Stores {
			if role != None && store.Op != flow.Delete {
				b.Given[role] = append(b.Given[role], Given{store, store.Value})
			}
		}
		if depth > 0 || !named(member, wrappers...) {
			continue
		}
		t.collect(b, member, 1)
		for _, store := range member.Stores {
			for _, option := range store.Value.Options() {
				t.collectWrapper(b, store, option.Bare())
			}
		}
	}
}

func (t *Trace) collectWrapper(b *Build, store *flow.Store, wrapper *flow.Value) {
	if wrapper.Kind == flow.Object {
		t.collect(b, wrapper, 1)
		return
	}
	for _, role := range []Role{Index, Name, Args} {
		if i := FieldFor(wrapper.Type, role); i >= 0 {
			field := t.Field(wrapper, flow.Pointee(wrapper.Type), i)
			b.Given[role] = append(b.Given[role], Given{store, t.Load(field, store.Point)})
		}
	}
}
