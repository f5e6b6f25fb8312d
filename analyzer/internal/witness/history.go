package witness

import (
	"slices"
	"strings"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// misanswered finds a result in a history that does not quote the id of its call.
func (x *examined) misanswered(t *trial) *fault {
	if !x.entry.isHistory() || len(t.got) < len(t.witness.Calls) {
		return nil
	}
	for i, wanted := range t.witness.Calls {
		result := marksOf(wanted.Result)
		at := slices.IndexFunc(t.units, func(u *unit) bool {
			return u.marks&anyResult == result && u.sink == t.got[i].last().sink
		})
		quotedID := func(u *unit) bool {
			goesByName := x.entry.format.WholeCalls && !slices.ContainsFunc(u.leaves, leaf.isCallID)
			return u.marks.has(result) && (u.marks.has(anyID) || goesByName)
		}
		wasPaired := gotype.IsText(x.entry.fit.typ) || slices.ContainsFunc(unitsOf(t.given), quotedID)
		if at < 0 || !wasPaired || t.got[i].id == "" || marksOf(t.got[i].id).has(unknownMark) {
			continue
		}
		u, quotes, hasPlace := t.units[at], false, false
		for holder := u; holder != nil; holder = holder.parent {
			for _, l := range holder.leaves {
				isInProse := l.marks.has(result) && strings.Contains(l.node.Text, t.got[i].id)
				quotes, hasPlace = quotes || l.node.Text == t.got[i].id || isInProse, hasPlace || l.isCallID()
			}
		}
		if hasPlace && !quotes {
			return &fault{symptom: misanswered, marks: result, unit: u}
		}
	}
	return nil
}

// resultsApart finds the results of parallel calls in messages of their own, where blocks are meant to share one.
func (x *examined) resultsApart(t *trial) *fault {
	var results []*unit
	for _, u := range t.units {
		if u.marks.has(anyResult) && strings.Contains(u.kind, resultBlock) && u.parent != nil {
			results = append(results, u)
		}
	}
	if len(results) != 2 || results[0].parent == results[1].parent || results[0].output != results[1].output {
		return nil
	}
	breach := dialect.Breach{Rule: dialect.Protocol, What: "the results of parallel calls go out in separate messages"}
	return &fault{symptom: breached, breach: breach, unit: results[1], marks: resultMark << perCall, rare: true}
}

// orphan returns a tool's result that goes into a request without its call, which a provider refuses.
func (r *run) orphan() *unit {
	hadCall := slices.ContainsFunc(r.given, func(o *output) bool { return marksIn(o.node).has(headMark) })
	if !r.entry.isHistory() || !hadCall || len(r.swallowed)+len(r.doubts)+len(r.flips) > 0 {
		return nil
	}
	if r.entry.givesOnlyText() {
		return nil // its replies have no calls, so its histories need have none
	}
	i := slices.IndexFunc(r.units, func(u *unit) bool {
		return u.marks.has(resultMark) && u.at(rolePath).String() == resultRole && u.encoded &&
			strings.Contains(u.sink, httpPackage)
	})
	if i < 0 || marksIn(r.units[i].node).has(nameMark|headMark) {
		return nil
	}
	return r.units[i]
}

// needsNoID reports whether a call goes into a request for Gemini or Ollama, where the id is optional.
func (x *examined) needsNoID(c *call) bool {
	return x.entry.isHistory() && (c.value.Is(dialect.Object) && !strings.Contains(c.last().kind, callBlock))
}

// quotesInWire reports whether the calls go out as items or blocks of a request, which must have ids.
func (t *trial) quotesInWire() bool {
	return slices.ContainsFunc(t.got, func(c *call) bool {
		u := c.last()
		return strings.Contains(u.kind, callItem) && u.at(itemArguments) != nil ||
			strings.Contains(u.kind, callBlock) && u.at(blockInput) != nil
	})
}

// takesOwnHistory reports whether a history comes in Go types, whose fields the program may fill
// otherwise than the wire does.
func (x *examined) takesOwnHistory() bool {
	return x.entry.isHistory() && x.entry.format != &dialect.Chat &&
		!gotype.IsText(x.entry.fit.typ) && !isGeneric(x.entry.fit.typ)
}

// looksForCalls reports whether a run entered code that reads a message's calls.
// If it found none, they may be kept elsewhere.
func (e *engine) looksForCalls(r *run) bool {
	for block := range r.blocks {
		own := e.survey.own[block.Parent()]
		if own == nil || block.Parent() == r.entry.fn || own.words.speaks(dialect.Chat.Stream.Words) {
			continue // or it reads the reply
		}
		if own.words&anyOf(callsWord) != 0 {
			return true
		}
	}
	return false
}

func (e *entry) givesOnlyText() bool {
	results := e.fn.Signature.Results()
	return results.Len() == 2 && gotype.IsString(results.At(0).Type()) && gotype.IsError(results.At(1).Type())
}
