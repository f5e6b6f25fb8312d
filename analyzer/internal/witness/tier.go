package witness

import (
	"slices"

	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// matters reports whether a flaw can do harm in this package. A signature is only missed by a next request.
func (e *engine) matters(x *examined, f *fault) bool {
	if f.symptom != unsigned {
		return true
	}
	if x.entry.format == &dialect.Gemini {
		return true
	}
	converts := slices.ContainsFunc(x.lanes, func(l *lane) bool { return l.wire != nil && l.wire != x.entry.format })
	return converts || e.survey.words&wordBits()[signatureWord] != 0
}

func (e *engine) isStrict(x *examined, t *trial, f *fault) bool {
	knows := func(word string) bool { return e.survey.words&wordBits()[word] != 0 }
	switch {
	case f.rare:
		return true
	case f.symptom == unsigned && x.entry.format == &dialect.Gemini:
		return !knows(sendsResultsWord)
	case f.symptom == unsigned:
		return !knows(signatureWord)
	case f == t.fault && t.refusals > x.base.refusals && t.witness.Shows[0] != dialect.EmptyArgs:
		return true // the code says that it does not take such a stream
	case t.witness.LacksArguments() && x.entry.isHistory() && x.entry.fit.kind == asShape && e.fillsEmpty:
		return true // the program's own history holds only what its readers give
	case t.witness.LacksArguments() && x.entry.input == &dialect.Chat.Reply:
		return true // it is streams that leave the text empty
	case t.witness.OptIn:
		// The caller of a handler may hold such a chunk back.
		return !t.raw && !knows(usageWord)
	}
	return t.witness.Strict
}

// alwaysFillsEmpty reports whether there are readers, and each gives {} for a stream with no argument text.
func alwaysFillsEmpty(all []*examined) (fills bool) {
	for _, x := range all {
		t := x.trialWith((*dialect.Witness).LacksArguments)
		if t == nil || !x.entry.isStream() || x.entry.format.WholeCalls {
			continue
		}
		if !slices.ContainsFunc(t.got, func(c *call) bool { return c.arguments == "{}" }) {
			return false
		}
		fills = true
	}
	return fills
}
