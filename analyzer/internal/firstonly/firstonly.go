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
		if passedOn(c, call) && (c.Reads(call, model.Name) || c.Reads(call, model.ID) || c.Reads(call, model.Index)) {
			c.Report(firstUse(call), nil, "only element 0 of %s is read, so the other calls in a chunk are lost", rule.Quote(list))
		}
	}
}

// passedOn reports whether the arguments are joined or converted, and not just looked at.
func passedOn(c *rule.Check, call *model.Call) bool {
	return slices.ContainsFunc(c.Joins(), func(join *model.Move) bool { return join.Part.Call == call }) ||
		slices.ContainsFunc(call.Builds, func(b *model.Build) bool {
			return len(b.Given[model.Args]) > 0 && (c.IsCall(b) || b.IsPiece())
		})
}

// firstUse returns the subscript that leads to the arguments.
func firstUse(call *model.Call) ast.Node {
	node := call.Value.Uses[0].Node
	for _, move := range call.Moves {
		for _, use := range call.Value.Uses {
			if move.Part.Role == model.Args && use.Seq < move.Seq {
				node = use.Node
			}
		}
		if move.Part.Role == model.Args {
			break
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
	return slices.ContainsFunc(c.ToolCalls, func(other *model.Call) bool {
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
