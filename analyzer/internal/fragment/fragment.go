// Package fragment reports a fragment that is taken for a whole call.
package fragment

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
func Rule() rule.Rule { return rule.Rule{Name: "fragment", Page: page, Run: run} }

func run(c *rule.Check) {
	joins := joined(c)
	for _, call := range c.ToolCalls {
		if call.Raw || call.Streamed && call.Dialect != model.Chat {
			checkReplaced(c, call)
		}
		if !call.Raw {
			continue
		}
		checkNamedOnly(c, call)
		if !joins && !checkParsed(c, call) {
			checkKept(c, call)
			checkEmitted(c, call)
		}
	}
}

// joined reports whether anything here may put pieces together.
func joined(c *rule.Check) bool {
	return len(c.Feeds()) > 0 || slices.ContainsFunc(c.Moves, func(move *model.Move) bool {
		concatenated := move.Op == flow.Append || move.Value.Kind == flow.Operation && move.Value.Name == "+"
		return move.Part.Role == model.Args && (concatenated || move.Op == flow.Push && move.Exact)
	})
}

const parsedAlone = "%s is one piece of the arguments and is parsed alone, so calls that come in several pieces lose them; join the pieces first"

func checkParsed(c *rule.Check, call *model.Call) (reported bool) {
	for _, parse := range c.CallsWith(call.Value) {
		// Decoding into a string only takes the quotes off the piece.
		if !parse.Decodes() || len(parse.Args) < 2 || flow.IsBasic(parse.Args[1].Bare().Type, types.IsString) {
			continue
		}
		if part := c.Exactly(parse.Args[0]); part.Call == call && model.Piece(part, parse.Point) && slices.Contains(c.Carried(parse.Args[0], parse.Point), part) {
			c.Report(parse.Node, nil, parsedAlone, rule.Quote(part.Value))
			return true
		}
	}
	// Text has members only once gjson has parsed it.
	for _, part := range call.Parts {
		if flow.IsBasic(part.Value.Type, types.IsString) && len(part.Value.Uses) > 0 && model.Piece(part, part.Value.Uses[0].Point) &&
			slices.ContainsFunc(part.Value.Members(), func(member *flow.Value) bool { return member.Kind == flow.Field || flow.IsDocument(member.Type) }) {
			c.Report(part.Value.Uses[0].Node, nil, parsedAlone, rule.Quote(part.Value))
			return true
		}
	}
	return false
}

// checkEmitted reports a fragment that goes out as a call whose arguments claim to be JSON.
func checkEmitted(c *rule.Check, call *model.Call) {
	for _, b := range call.Builds {
		if len(b.Given[model.Name]) == 0 || len(b.Given[model.Args]) != 1 || !c.IsCall(b) || b.IsPiece() || c.Accompanied(b, model.Index) {
			continue
		}
		args := b.Given[model.Args][0]
		_, kept := c.Locate(b.Value, call)
		if !kept && model.Piece(c.Exactly(args.Value), args.Point) && model.IsRawJSON(args.Place.Type) &&
			!args.Knows(func(fact *flow.Fact) bool { return fact.Cond.Name == "Valid" }) {
			c.Report(b.Node(), nil, "every fragment goes out as a finished call, with %s, one piece of the arguments, for its JSON; join the pieces first", rule.Quote(args.Value))
		}
	}
}

// checkReplaced reports a list of the reply's calls that each chunk starts afresh.
func checkReplaced(c *rule.Check, call *model.Call) {
	for _, move := range call.Moves {
		list := move.At.Table()
		if !move.FillsSlot() || move.Part.Role == model.Name || list.Kind != flow.Variable || !flow.Is[*types.Slice](list.Type) {
			continue
		}
		for _, reset := range list.Stores {
			empties := reset.Value.IsNil() || reset.Value.Kind == flow.Object
			if reset.Op == flow.Set && empties && call.Chunk.Contains(reset.Point) && reset.Reaches(move.Point) && !usedIn(c, list, call.Chunk) &&
				!slices.ContainsFunc(reset.FactsSince(call.Chunk.Start), func(fact *flow.Fact) bool { return !c.Plain(fact, call) }) {
				c.Report(reset.Node, nil, "%s is emptied for each chunk that has calls, so only the last chunk's calls are left; keep it for the whole stream", rule.Quote(list))
			}
		}
	}
}

// usedIn reports whether the elements of list are passed on or read inside scope.
func usedIn(c *rule.Check, list *flow.Value, scope *flow.Scope) bool {
	return c.Lent(model.CellOf(list), scope) || slices.ContainsFunc(list.Homes, func(store *flow.Store) bool { return scope.Contains(store.Point) }) ||
		slices.ContainsFunc(c.Loops, func(loop *flow.Scope) bool { return loop.Over == list && scope.Contains(loop.Start) })
}

// checkKept reports fragments that go to stream state and replace each other, or pile up as calls.
func checkKept(c *rule.Check, call *model.Call) {
	for _, move := range call.Moves {
		if !move.Kept || !move.Exact || !model.Piece(move.Part, move.Point) && move.Part.Role != model.Copy ||
			slices.ContainsFunc(move.FactsSince(call.Chunk.Start), func(fact *flow.Fact) bool { return !c.Plain(fact, call) }) {
			continue
		}
		switch slot := move.At.Slot; {
		case slot != nil && slot.Key.Kind == flow.Length && (move.Op == flow.Push || move.Op == flow.Spread || move.IsNew()):
			if piledAsCalls(c, move) {
				c.Report(move.Node, nil, "every fragment is added to %s as a call of its own, so one call becomes many with broken arguments; join them by index", rule.Quote(slot.Base))
			}
		case move.Op == flow.Set && move.Part.Role == model.Args && !move.IsNew() && (slot != nil || c.Holds(move.At.Place) == model.Args && keepsName(call)):
			c.Report(move.Node, appendInstead(c, move), "each piece of %s is written over %s, so only the last one is left", rule.Quote(move.Part.Value), rule.Quote(move.Place))
		}
	}
}

func keepsName(call *model.Call) bool {
	return slices.ContainsFunc(call.Moves, func(move *model.Move) bool { return move.Kept && move.Part.Role == model.Name })
}

// piledAsCalls reports whether the list is one of calls, and not of fragments kept for other code to join.
func piledAsCalls(c *rule.Check, move *model.Move) bool {
	list := move.At.Table()
	if move.Part.Call.Chunk == c.Scope || c.Relayed(move.Part.Call) || move.Part.Role == model.Copy && move.Part.Value.Type == nil || model.IsPieceType(flow.ElemOf(list.Type)) || model.HoldsPieces(move.At.Place) {
		return false
	}
	return !slices.ContainsFunc(c.Calls, func(call *flow.Call) bool {
		return call.Func != nil && !call.OnlyReads() && slices.Contains(call.Args, list)
	}) && !slices.ContainsFunc(c.ToolCalls, func(later *model.Call) bool { return later.List() == list && c.Reads(later, model.Index) })
}

// checkNamedOnly reports arguments that are taken only from fragments with a name.
func checkNamedOnly(c *rule.Check, call *model.Call) {
	if call.Dialect != model.Chat || len(c.Feeds()) > 0 {
		return
	}
	var first *flow.Use
	var needs *flow.Value
	for _, part := range call.Parts {
		for i, use := range part.Value.Uses {
			if part.Role != model.Args {
				break
			}
			n := slices.IndexFunc(use.Facts(), func(fact *flow.Fact) bool { return c.Is(call, model.Name, model.ID)(fact.Filled()) })
			if n < 0 {
				return
			}
			if first == nil {
				first, needs = &part.Value.Uses[i], use.Facts()[n].Filled()
			}
		}
	}
	taken := slices.ContainsFunc(call.Moves, func(move *model.Move) bool { return move.Part.Role == model.Args }) &&
		!slices.ContainsFunc(call.Moves, func(move *model.Move) bool {
			// A slot that is keyed on the name or id has the wrong key, which is another finding.
			return move.IsJoin() && move.At.Slot != nil && slices.Contains([]model.Basis{model.ByID, model.ByName}, c.SlotKey(move).Basis)
		})
	if first != nil && taken && !c.Escapes(call.Value) && !slices.ContainsFunc(call.Moves, func(move *model.Move) bool { return move.Part.Role == model.Copy && move.Place.Kind != flow.Variable }) {
		c.Report(first.Node, nil, "%s is read only when %s is not empty, as it is in a call's first fragment alone, so the rest of the arguments are lost; take them from every fragment",
			types.ExprString(first.Node), rule.Quote(needs))
	}
}
