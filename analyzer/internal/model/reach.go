package model

import (
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/flow"
)

// Escapes reports whether v, or something that holds it, goes where the walk cannot follow.
func (t *Trace) Escapes(v *flow.Value) bool {
	holds := func(arg *flow.Value) bool {
		return arg != nil && slices.ContainsFunc(arg.Options(), func(option *flow.Value) bool {
			if option.Kind == flow.Address && len(option.Base.Stores) > 0 && option.Base.Kind == flow.Variable {
				return v.Within(option.Base) || v.Within(option.Base.Stores[0].Value.Bare())
			}
			return v.Within(option.Bare())
		})
	}
	return slices.ContainsFunc(t.CallsWith(v), func(c *flow.Call) bool {
		return !c.Prints() && !c.Decodes() && (holds(c.Recv) && c.Name != flow.Send || slices.ContainsFunc(c.Args, holds))
	})
}

// HandedOn reports whether v, or something that it is put in, is sent, yielded or given to a callback.
func (t *Trace) HandedOn(v *flow.Value) bool {
	aliases := t.Aliases(v)
	return slices.ContainsFunc(t.Calls, func(call *flow.Call) bool {
		return call.Func == nil && call.Name != flow.Return && slices.ContainsFunc(call.Args, func(arg *flow.Value) bool {
			return slices.ContainsFunc(aliases, func(alias flow.Alias) bool { return alias.Within(arg.Bare()) })
		})
	})
}

// Lent reports whether code out of sight is given cell, or something that holds it, inside scope.
func (t *Trace) Lent(cell Cell, scope *flow.Scope) bool {
	covers := func(v *flow.Value) bool { return CellOf(v).Covers(cell) }
	return slices.ContainsFunc(t.CallsWith(cell.Root), func(c *flow.Call) bool {
		return scope.Contains(c.Point) && c.Name != flow.Return && !c.OnlyReads() && c.Package() != "slices" && c.Package() != "sort" &&
			slices.ContainsFunc(c.Operands(), covers)
	})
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

// IsOpen reports whether v is a generic map whose entries are set or deleted under keys that are not constants.
func IsOpen(v *flow.Value) bool {
	return slices.ContainsFunc(v.Members(), func(member *flow.Value) bool { return member.Kind == flow.Elem && len(member.Stores) > 0 })
}
