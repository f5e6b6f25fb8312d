package model

import (
	"slices"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/flow"
)

// Final reports whether part, as the code at p sees it, is the whole of arguments that were streamed before.
func Final(part Part, p flow.Point) bool {
	if part.Role != Args || part.Call.Dialect != Items || named(part.Value, "delta") {
		return false
	}
	// Some servers put the piece under this name too.
	if Labelled(p, "arguments.delta") {
		return false
	}
	return !named(part.Value.Parent(), "item") || Labelled(p, finals...) || typeSays(part.Value.Parent().Owner, finals...)
}

// Opening reports whether part comes from the event that starts a call.
func Opening(part Part, p flow.Point) bool {
	switch part.Call.Dialect {
	case Blocks:
		return under(part.Value, "contentblock", "start") != nil || under(part.Value, "delta", "partialjson") == nil
	case Items:
		return named(part.Value.Parent(), "item") && !Final(part, p)
	}
	return false
}

// Piece reports whether part is a piece of argument text.
func Piece(part Part, p flow.Point) bool {
	return part.Role == Args && part.Call.Fragment && !Final(part, p) && !Opening(part, p)
}

// ComesWithAll reports whether, at p, call may have come in one list with all the calls of its reply:
// in an event that is no delta, or in the last chunk of a library's own stream.
func ComesWithAll(p flow.Point, call *Call) bool {
	if call.Dialect == Chat && !call.Fragment && isDecoded(call.Value.Root()) {
		return true
	}
	return !call.Raw && call.Dialect == Chat && p.Knows(func(fact *flow.Fact) bool {
		flag := fact.Filled()
		if fact.Holds && fact.Cond.Kind == flow.Field {
			flag = fact.Cond
		}
		return named(flag, "done", "final", "finishreason", "stopreason") && call.Value.Within(flag.Parent())
	})
}

// Labelled reports whether the code at p handles an event whose type has one of the folded words.
func Labelled(p flow.Point, words ...string) bool {
	return p.Knows(func(fact *flow.Fact) bool {
		return slices.ContainsFunc(fact.Labels(), func(label string) bool { return hasWord(flow.Fold(label), words...) })
	})
}

// AtBlockEnd reports whether the code at p runs once for each block of a reply.
func AtBlockEnd(p flow.Point) bool { return Labelled(p, blockEnds...) }

// Dispatch returns the branch that was taken for the start of a block on the way to p, or p's own scope.
func Dispatch(p flow.Point) *flow.Scope {
	scope := p.Scope
	for s := p.Scope; s.Parent != nil; s = s.Parent {
		if Labelled(s.Start, "contentblockstart") {
			scope = s.Parent
		}
	}
	return scope
}

// AtCall reports whether the code at p handles an event that is known to be about a call, and not about text.
func AtCall(p flow.Point) bool {
	return Labelled(p, "tooluse", "functioncall", "inputjson") || p.Knows(func(fact *flow.Fact) bool { return named(fact.Exists(), "tooluse") })
}
