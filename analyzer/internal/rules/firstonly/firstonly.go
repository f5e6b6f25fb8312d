// Package firstonly reports chunks of which only the first fragment is read.
package firstonly

import (
	_ "embed"
	"go/ast"
	"go/constant"
	"go/token"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

//go:embed page.md
var page string

// Rule returns the rule.
func Rule() rule.Rule { return rule.Rule{Name: "firstonly", Page: page, Run: run} }

// run matches tc := delta.ToolCalls[0], where tc is joined or converted and the rest of the list is never read.
func run(c *rule.Check) {
	for _, call := range c.ToolCalls {
		list := call.List()
		if list == nil || !call.Is(model.Raw) || !call.Value.Key.IsZero() || len(call.Value.Uses) == 0 {
			continue
		}
		// Arguments alone are the text of a structured reply; a name alone is for display.
		taken := passedOn(c, call)
		isCall := c.Reads(call, model.Name, model.ID, model.Index)
		if taken != nil && isCall && !readsRest(c, list) && !countsThem(c, list) {
			c.Report(useBefore(call, taken), nil,
				"only element 0 of %s is read, "+
					"so the other calls in a chunk are lost; range over it", model.Quote(list))
		}
	}
}

// passedOn returns the write by which the arguments are joined or converted. It is nil if they are just looked at,
// or if the code wants one call and no more.
func passedOn(c *rule.Check, call *model.Call) *model.Store {
	for _, join := range c.Joins {
		if join.Call == call && c.TakesOne(join) {
			return nil
		} else if join.Call == call {
			return join.Store
		}
	}
	for _, b := range call.Builds {
		if b.Gets(model.Args) && (b.IsCall() || b.IsPartial()) {
			return b.Given[model.Args][0].Store
		}
	}
	return nil
}

// useBefore returns the subscript that leads to store.
func useBefore(call *model.Call, store *model.Store) ast.Node {
	node := call.Value.Uses[0].Node
	for _, use := range call.Value.Uses {
		if use.Seq < store.Seq {
			node = use.Node
		}
	}
	return node
}

// readsRest reports whether the other elements get a chance, here or in other code.
func readsRest(c *rule.Check, list *model.Value) bool {
	stored := slices.ContainsFunc(list.StoredBy, func(store *model.Store) bool { return store.Place.IsPath() })
	handed := c.Handed(list, func(h model.Handover) bool { return h.Operand == list && !h.Inspects() })
	if len(c.Feeds) > 0 && len(c.Joins) == 0 || stored || handed {
		return true
	}
	isTail := func(v *model.Value) bool { return v.Op == token.COLON && slices.Contains(v.Args, list) }
	advanced := slices.ContainsFunc(c.Stores, func(store *model.Store) bool { return isTail(store.Value) })
	return advanced || slices.ContainsFunc(c.ToolCalls, func(other *model.Call) bool {
		rest := other.List()
		same := rest != nil && (model.CellOf(rest) == model.CellOf(list) || isTail(rest))
		return same && !other.Value.Key.IsZero() && (c.Reads(other, model.Args) || len(other.Moves) > 0)
	})
}

// countsThem reports whether the code asks if there is more than one.
func countsThem(c *rule.Check, list *model.Value) bool {
	return c.Compares(c.Scope, func(test model.Comparison) bool {
		if test.Measured() != list {
			return false
		}
		isOne := test.Other.Const == constant.MakeInt64(1)
		asksForAny := test.Other.IsZero() || isOne && (test.Op == token.LSS || test.Op == token.GEQ)
		return !asksForAny
	})
}
