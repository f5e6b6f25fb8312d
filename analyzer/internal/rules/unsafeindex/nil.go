package unsafeindex

import (
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

// checkNil matches calls[*tc.Index], where nothing has tested such an index for nil or given it a value.
func checkNil(c *rule.Check) {
	for _, call := range c.ToolCalls {
		index := call.Index
		optional := index != nil && gotype.Is[*types.Pointer](index.Type) && !c.Model.Assigned(index.Var)
		if !optional || call.Format != model.Chat || !call.Is(model.Raw) {
			continue
		}
		uses := c.Deref(index).Uses
		i := slices.IndexFunc(uses, func(use model.Use) bool { return !tested(c, use, index) })
		if i >= 0 && !c.Prepared(call, uses[i].Point) {
			c.Report(uses[i].Node, nil, "%s is dereferenced with no nil test, "+
				"so a server that sends no index causes a panic; fall back on the position", model.Quote(index))
		}
	}
}

// tested reports whether index is compared with nil before use. A test of the same field of another value may have
// filtered the fragments.
func tested(c *rule.Check, use model.Use, index *model.Value) bool {
	sameField := func(v *model.Value) bool { return v.Var == index.Var }
	return use.Knows(func(fact *model.Fact) bool { return fact.Exists == index }) ||
		c.Compares(c.Scope, func(test model.Comparison) bool {
			return test.Seq < use.Seq && test.Other.IsNil() && slices.ContainsFunc(test.Subject.Options(), sameField)
		})
}
