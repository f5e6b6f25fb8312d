package fragment

import (
	"go/types"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

// checkNamedOnly reports arguments that are taken only from fragments with a name or an id:
//
//	if tc.Function.Name != "" {
//		calls = append(calls, Call{Name: tc.Function.Name, Arguments: tc.Function.Arguments})
//	}
func checkNamedOnly(c *rule.Check, call *model.Call) {
	uses := call.Uses(model.Args)
	needsNothing := func(use model.Use) bool { return needs(c, use, call) == nil }
	if call.Format != model.Chat || len(c.Feeds) > 0 || len(uses) == 0 || slices.ContainsFunc(uses, needsNothing) {
		return
	}
	taken := call.Moved(func(move *model.Move) bool { return move.Role == model.Args })
	elsewhere := call.Moved(func(move *model.Move) bool {
		// A slot that is keyed on the name or id has the wrong key, which is another finding.
		miskeyed := move.IsJoin() && (move.Key.Basis == model.ByID || move.Key.Basis == model.ByName)
		return miskeyed || move.Role == model.Copy && !move.Place.IsVariable()
	})
	if taken && !elsewhere && !c.Escapes(call.Value) {
		c.Report(uses[0].Node, nil, "%s is read only when %s is not empty, as it is in a call's first fragment alone, "+
			"so the rest of the arguments are lost; take them from every fragment",
			types.ExprString(uses[0].Node), model.Quote(needs(c, uses[0], call)))
	}
}

// needs returns the name or id that is known not to be empty at use, or nil.
func needs(c *rule.Check, use model.Use, call *model.Call) *model.Value {
	for fact := range use.FactsSince(model.Point{}) {
		if c.Is(call, model.Name, model.ID)(fact.Filled) {
			return fact.Filled
		}
	}
	return nil
}
