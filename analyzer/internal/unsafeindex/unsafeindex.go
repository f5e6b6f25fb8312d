// Package unsafeindex reports uses of a wire index that can panic.
package unsafeindex

import (
	_ "embed"
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/flow"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

//go:embed page.md
var page string

// Rule returns the rule.
func Rule() rule.Rule { return rule.Rule{Name: "unsafeindex", Page: page, Run: run} }

func run(c *rule.Check) {
	for _, call := range c.ToolCalls {
		if !call.Raw || call.Dialect != model.Chat {
			continue
		}
		for _, part := range call.Parts {
			if part.Role == model.Index && flow.Is[*types.Pointer](part.Value.Type) && !c.Model.Assigned(part.Value.Var) {
				checkNil(c, part.Value)
			}
		}
	}
	for _, join := range c.Joins() {
		checkBounds(c, join)
	}
}

func checkNil(c *rule.Check, index *flow.Value) {
	for _, use := range c.Deref(index).Uses {
		// A test of the same field of another value may have filtered the fragments.
		tested := use.Knows(func(fact *flow.Fact) bool { return fact.Exists() == index }) || slices.ContainsFunc(c.Tests, func(test flow.Test) bool {
			return test.Seq < use.Seq && slices.ContainsFunc(test.Inputs(), func(v *flow.Value) bool {
				return v.Kind == flow.Operation && len(v.Args) == 2 && (v.Args[0].IsNil() || v.Args[1].IsNil()) &&
					slices.ContainsFunc(slices.Concat(v.Args[0].Options(), v.Args[1].Options()), func(arg *flow.Value) bool { return arg.Var == index.Var })
			})
		})
		if !tested {
			c.Report(use.Node, nil, "%s is dereferenced with no nil test, so a server that sends no index causes a panic; fall back on the position", rule.Quote(index))
			return
		}
	}
}

func checkBounds(c *rule.Check, join *model.Move) {
	call := join.Part.Call
	if join.At.Slot == nil || !call.Raw || !flow.Is[*types.Slice](join.At.Table().Type) || c.SlotKey(join).Basis != model.ByIndex {
		return
	}
	bounded := slices.ContainsFunc(flow.During(c.Tests, call.Chunk), func(test flow.Test) bool {
		return slices.ContainsFunc(test.Inputs(), func(v *flow.Value) bool {
			return v.Kind == flow.Operation && slices.Contains([]string{"<", "<=", ">", ">="}, v.Name) &&
				slices.ContainsFunc(v.Args, func(arg *flow.Value) bool { return arg.Kind == flow.Const }) && slices.ContainsFunc(v.Args, c.Is(call, model.Index))
		})
	})
	if !bounded {
		c.ReportStrict(join.Node, "%s subscripts %s with no bounds, so a negative index panics and a huge one exhausts memory; use a map",
			rule.Quote(c.SlotKey(join).Value), rule.Quote(join.At.Table()))
	}
}
