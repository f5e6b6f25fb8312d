package model

import (
	"go/ast"
	"slices"
	"strings"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/flow"
)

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
			// What was put in under another subscript may be this very element.
			return !made(store) || store.Place != step && (store.Value.Bare().Kind != flow.Object || len(store.Value.Bare().Members()) > 0)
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
	return t.Model.IsCallType(b.Type) || b.Source == nil && isBareCall(b.Type) || b.Source != nil && typeSays(b.Type, "functioncall") || b.Under("toolcalls", "toolcall", "tooluse") ||
		fieldNamed(b.Type, "callid", "toolcallid", "tooluseid", "toolid") >= 0 || b.Says("tooluse", "toolcall")
}

// NeedsNoID reports whether the value is for Gemini or Ollama, whose requests may leave the id out.
func (b *Build) NeedsNoID() bool {
	if isGemini(b.Type) || b.Type != nil && hasWholeArgs(&flow.Value{Type: b.Type}) {
		return true
	}
	return b.Under("functioncall") || b.Type == nil && !b.Says("function", "tooluse")
}
