package model

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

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
		if len(b.Given[Name])+len(b.Given[Args]) > 0 {
			t.Builds = append(t.Builds, b)
		}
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

// Under reports whether the value ends up below a field with one of the folded names.
func (b *Build) Under(names ...string) bool {
	return slices.ContainsFunc(b.Aliases, func(alias flow.Alias) bool { return under(alias.Value, names...) != nil })
}

// InDelta reports whether the value goes out as a fragment, by where it is put or by its type.
func (b *Build) InDelta() bool {
	return typeSays(b.Type, "delta", "fragment") && FieldFor(b.Type, Index) >= 0 || slices.ContainsFunc(b.Aliases, func(alias flow.Alias) bool {
		list := under(alias.Value, "toolcalls")
		return list != nil && (named(list.Parent(), "delta") || typeSays(list.Owner, "delta")) || named(alias.Bare(), "toolcalldelta")
	})
}

// IsPiece reports whether the names around the value say that it is less than a call.
func (b *Build) IsPiece() bool {
	return b.InDelta() || typeSays(b.Type, pieceWords...) || b.Says("delta", "chunk", "partial") ||
		slices.ContainsFunc(b.Given[Args], func(given Given) bool { return hasWord(given.Place.Name, "delta", "partial", "fragment") })
}

// Says reports whether a constant with one of the folded words tags the value, or what it is put in.
func (b *Build) Says(words ...string) bool {
	for _, holder := range b.Surroundings() {
		for _, member := range holder.Members() {
			for _, store := range member.Stores {
				if store.Value.Kind == flow.Const && hasWord(flow.Fold(store.Value.Text()+constantName(store.Expr)), words...) {
					return true
				}
			}
		}
	}
	return false
}

func constantName(expr ast.Expr) string {
	if qualified, ok := expr.(*ast.SelectorExpr); ok {
		expr = qualified.Sel
	}
	if name, ok := expr.(*ast.Ident); ok {
		return " " + name.Name
	}
	return ""
}

// Surroundings returns the value, the objects that it is put in, and the other objects in those.
func (b *Build) Surroundings() []*flow.Value {
	var around []*flow.Value
	add := func(v *flow.Value) {
		if !slices.Contains(around, v) {
			around = append(around, v)
		}
	}
	for _, alias := range b.Aliases {
		for step := range alias.Path() {
			add(step)
			if step.Kind == flow.Elem {
				break // what holds a list does not describe one element
			}
		}
	}
	for _, holder := range slices.Clone(around) {
		for _, member := range holder.Members() {
			for _, store := range member.Stores {
				if member.Kind == flow.Field && store.Value.Bare().Kind == flow.Object {
					add(store.Value.Bare())
				}
			}
		}
	}
	return around
}

// Accompanied reports whether something that travels with the value is given a part with that role.
func (t *Trace) Accompanied(b *Build, role Role) bool {
	carries := func(v *flow.Value) bool {
		return slices.ContainsFunc(v.Inputs(), func(input *flow.Value) bool { return t.PartOf(input).Role == role || t.Holds(input) == role })
	}
	around := b.Surroundings()
	for _, holder := range around {
		for _, member := range holder.Members() {
			if member.Kind != flow.Field || member.Name == "id" && isItem(member.Owner) {
				continue
			}
			for _, store := range member.Stores {
				if RoleOf(member.Name) == role && store.Value.Kind != flow.Const || carries(store.Value) {
					return true
				}
			}
		}
		if holder.Kind == flow.Elem && carries(holder.Key) {
			return true
		}
	}
	return slices.ContainsFunc(t.Calls, func(c *flow.Call) bool {
		return slices.ContainsFunc(c.Args, func(arg *flow.Value) bool { return slices.Contains(around, arg.Bare()) }) &&
			slices.ContainsFunc(c.Args, func(arg *flow.Value) bool { return carries(arg) })
	})
}

// StartsEmpty reports whether the value is made here from nothing, so that it has only the parts that it is given.
func (b *Build) StartsEmpty() bool {
	made := func(store *flow.Store) bool {
		return store.Op != flow.Set && store.Op != flow.Spread || store.Value.Kind == flow.Const || store.Value.Bare().Kind == flow.Object
	}
	for step := range b.Value.Path() {
		writes := step.Stores
		if step.Kind == flow.Elem {
			writes = step.Base.Items()
		}
		if slices.ContainsFunc(writes, func(store *flow.Store) bool {
			return !made(store) || store.Op == flow.Push && store.Value.Bare().Kind != flow.Object
		}) {
			return false
		}
	}
	return true
}

// IsListed reports whether the value is put in a list, or in a field that is named for a call.
func (b *Build) IsListed() bool {
	return b.Under("toolcall", "tooluse", "oftooluse", "offunctioncall") ||
		slices.ContainsFunc(b.Aliases, func(alias flow.Alias) bool { return strings.Contains(CellOf(alias.Value).Path, "[]") })
}

// Matters reports whether anything could see that the value lacks a part: it leaves the code
// that was walked, or the field for that part is read.
func (t *Trace) Matters(b *Build, role Role) bool {
	field := FieldFor(b.Type, role)
	return slices.ContainsFunc(b.Aliases, func(alias flow.Alias) bool {
		if root := alias.Root(); root.Kind != flow.Object && root.Kind != flow.Variable || t.Escapes(alias.Value) {
			return true
		}
		// An element is read, or copied whole, under some other key.
		if list := alias.Parent(); list != nil && alias.Bare().Kind == flow.Elem {
			return slices.ContainsFunc(list.Members(), func(elem *flow.Value) bool {
				return len(elem.Homes) > 0 || t.Escapes(elem) || readsField(elem, b.Type, field)
			})
		}
		return readsField(alias.Value, b.Type, field)
	})
}

func readsField(v *flow.Value, owner types.Type, field int) bool {
	return slices.ContainsFunc(v.Members(), func(member *flow.Value) bool {
		return field < 0 || member.Var == flow.StructOf(owner).Field(field) && len(member.Stores) == 0 && member.Read
	})
}

// IsCall reports whether the value is a model's call, as opposed to a record of one or a tool's parameters.
func (t *Trace) IsCall(b *Build) bool {
	if b.Type == nil {
		return b.Under("toolcalls") || b.Says("tooluse")
	}
	if fieldNamed(b.Type, "role") >= 0 && fieldNamed(b.Type, "functioncall") >= 0 {
		return false // a message with the legacy function_call
	}
	if typeSays(b.Type, notCalls...) && fieldNamed(b.Type, "arguments") < 0 || fieldNamed(b.Type, "result", "output", "duration", "elapsed") >= 0 && fieldNamed(b.Type, "type", "kind") < 0 {
		return false
	}
	return t.Model.IsCallType(b.Type) || b.Source != nil && typeSays(b.Type, "functioncall") || b.Under("toolcalls", "toolcall", "tooluse") ||
		fieldNamed(b.Type, "callid", "toolcallid", "tooluseid", "toolid") >= 0 || b.Says("tooluse", "toolcall")
}

// NeedsNoID reports whether the value is for Gemini or Ollama, whose requests may leave the id out.
func (b *Build) NeedsNoID() bool {
	if isGemini(b.Type) || b.Type != nil && hasWholeArgs(&flow.Value{Type: b.Type}) {
		return true
	}
	return b.Under("functioncall") || b.Type == nil && !b.Says("function", "tooluse")
}

// Tags returns the constants that the value and its envelope are given, which say what kind of event it is.
func (b *Build) Tags() string {
	var tags []string
	for _, holder := range b.Surroundings() {
		for _, member := range holder.Members() {
			for _, store := range member.Stores {
				if named(member, "type", "kind") && store.Value.Kind == flow.Const && store.Value.Const != nil && store.Value.Text() != "function" {
					tags = append(tags, store.Value.Const.ExactString())
				}
			}
		}
	}
	return strings.Join(tags, " ")
}
