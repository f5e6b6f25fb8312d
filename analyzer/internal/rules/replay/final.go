package replay

import (
	"go/ast"
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/model"
	"github.com/toolcallvet/toolcallvet/analyzer/internal/rule"
)

// checkFinal reports the whole arguments being appended after their pieces:
//
//	case "response.function_call_arguments.delta":
//		call.Arguments += ev.Delta
//	case "response.function_call_arguments.done":
//		call.Arguments += ev.Arguments
func checkFinal(c *rule.Check) {
	for _, move := range c.Moves {
		appendsWhole := move.Appends() && move.Keeps(model.Args) && move.Part().IsFinal(move.Point)
		if !appendsWhole || c.Guarded(move.Point, move.Call) {
			continue
		}
		joined := slices.ContainsFunc(c.Joins, func(join *model.Move) bool { return join.At.Cell == move.At.Cell })
		emptied := slices.ContainsFunc(c.Resets(move.At, move.Call, move.Call.Chunk), func(reset model.Reset) bool {
			return reset.Reaches(move.Point)
		})
		if !joined || emptied {
			continue
		}
		node, fix := move.Node, replaceInstead(c, move)
		if slices.ContainsFunc(c.Joins, func(join *model.Move) bool { return join.Node == move.Node }) {
			node = callSite(move.Point, move.Source, node)
			fix.Require(false) // the fragments take the same append
		}
		c.Report(node, fix, "%s is the whole of the arguments, and is appended after their fragments, %s",
			model.Quote(move.Source), doubled)
	}
}

// callSite returns the call through which v came to p, or otherwise.
func callSite(p model.Point, v *model.Value, otherwise ast.Node) ast.Node {
	for scope := p.Scope; scope != nil; scope = scope.Parent {
		if scope.Call != nil && slices.Contains(scope.Args, v) {
			otherwise = scope.Call
		}
	}
	return otherwise
}
