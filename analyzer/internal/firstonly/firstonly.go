// Package firstonly reports chunks of which only the first fragment is read.
package firstonly

import (
	_ "embed"
	"go/ast"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/flow"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

//go:embed page.md
var page string

// Rule returns the rule.
func Rule() rule.Rule { return rule.Rule{Name: "firstonly", Page: page, Run: run} }

func run(c *rule.Check) {
	for _, call := range c.ToolCalls {
		list := call.List()
		if list == nil || !call.Raw || !call.Value.Key.IsZero() || len(call.Value.Uses) == 0 || readsRest(c, list) || countsThem(c, list) {
			continue
		}
		// Arguments alone are the text of a structured reply; a name alone is for display.
		if taken := passedOn(c, call); taken != nil && (c.Reads(call, model.Name) || c.Reads(call, model.ID) || c.Reads(call, model.Index)) {
			c.Report(useBefore(call, taken), nil, "only element 0 of %s is read, so the other calls in a chunk are lost; range over it", rule.Quote(list))
		}
	}
}

// passedOn returns the write by which the arguments are joined or converted, or nil if they are just looked at.
func passedOn(c *rule.Check, call *model.Call) *flow.Store {
	for _, join := range c.Joins() {
		if join.Part.Call == call {
			return join.Store
		}
	}
	for _, b := range call.Builds {
		if len(b.Given[model.Args]) > 0 && (c.IsCall(b) || b.IsPiece()) {
			return b.Given[model.Args][0].Store
		}
	}
	return nil
}

// useBefore returns the subscript that leads to store.
func useBefore(call *model.Call, store *flow.Store) ast.Node {
	node := call.Value.Uses[0].Node
	for _, use := range call.Value.Uses {
		if use.Seq < store.Seq {
			node = use.Node
		}
	}
	return node
}

// readsRest reports whether the other elements get a chance, here or in other code.
func readsRest(c *rule.Check, list *flow.Value) bool {
	if len(c.Feeds()) > 0 && len(c.Joins()) == 0 || slices.ContainsFunc(list.Homes, func(store *flow.Store) bool { return store.Place.IsPath() }) ||
		slices.ContainsFunc(c.Calls, func(call *flow.Call) bool { return !call.OnlyReads() && slices.Contains(call.Args, list) }) {
		return true
	}
	advanced := slices.ContainsFunc(c.Stores, func(store *flow.Store) bool {
		return store.Value.Name == "slice" && slices.Contains(store.Value.Args, list)
	})
	return advanced || slices.ContainsFunc(c.ToolCalls, func(other *model.Call) bool {
		rest := other.List()
		if rest == nil || other.Value.Key.IsZero() {
			return false
		}
		same := model.CellOf(rest) == model.CellOf(list) || rest.Kind == flow.Operation && slices.Contains(rest.Args, list)
		return same && (c.Reads(other, model.Args) || len(other.Moves) > 0)
	})
}

// countsThem reports whether the code asks if there is more than one.
func countsThem(c *rule.Check, list *flow.Value) bool {
	return slices.ContainsFunc(c.Tests, func(test flow.Test) bool {
		return slices.ContainsFunc(test.Inputs(), func(v *flow.Value) bool {
			if v.Kind != flow.Operation || len(v.Args) != 2 || v.Args[0].Kind != flow.Length || v.Args[0].Base != list || v.Args[1].IsZero() {
				return false
			}
			return v.Name != "<" && v.Name != ">=" || v.Args[1].Const == nil || v.Args[1].Const.ExactString() != "1"
		})
	})
}
