package witness

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/toolcallvet/toolcallvet/analyzer/internal/gotype"
	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// matters reports whether a flaw can do harm in this package. A signature is only missed by a next request.
func (e *engine) matters(x *examined, f *fault) bool {
	if f.symptom != unsigned || x.entry.format == &dialect.Gemini {
		return true
	}
	return x.converts() || e.knows(signatureWord)
}

func (x *examined) converts() bool {
	return slices.ContainsFunc(x.lanes, func(l *lane) bool { return l.wire != nil && l.wire != x.entry.format })
}

func (e *engine) knows(word string) bool { return e.survey.words&wordBits()[word] != 0 }

func (e *engine) isStrict(x *examined, t *trial, f *fault) bool {
	switch {
	case f.rare || t.witness.Strict || e.servesOthers(x, t.witness):
		return true
	case f.symptom == unsigned:
		return !e.sendsSignatures(x)
	case x.entry.isHistory() && t.witness.Calls[0].ID == "" && e.takesSDKTypes(x):
		return true // frameworks that keep a history give each call an id
	case x.entry.isHistory() && t.witness.LacksArguments() && f.symptom == notAnObject && !e.isRequest(f.lane):
		return true
	case t.witness.OptIn:
		return !t.raw && !e.knows(usageWord) // the caller of a handler may hold such a chunk back
	case t.witness.LacksArguments() && x.entry.isHistory() && x.entry.fit.kind == asShape:
		return !e.mayHoldEmpty(x)
	case t.witness.LacksArguments():
		return x.entry.input == &dialect.Chat.Reply // it is streams that leave the text empty
	}
	return f == t.fault && t.refusals > x.base.refusals // the code says that it does not take such a stream
}

// isRequest reports whether a history goes out for a provider.
// In a package that makes no request, it is for a store or a screen.
func (e *engine) isRequest(l *lane) bool {
	return l.encoded || !l.holdsBlocks() || e.knows(requestWord)
}

func (e *engine) takesSDKTypes(x *examined) bool {
	t := x.entry.fit.typ
	pkg := packageOf(cmp.Or(gotype.ElemOf(t), t))
	return pkg != nil && !isStandard(pkg) && !e.inModule(pkg) && x.entry.fit.kind == asJSON
}

// sendsSignatures reports whether the package needs a signature, to send it back in the entry's format.
func (e *engine) sendsSignatures(x *examined) bool {
	if e.survey.words&anyOf(standInWords) != 0 {
		return false
	}
	if x.entry.format == &dialect.Gemini {
		return e.knows(sendsResultsWord)
	}
	// A client whose reader never names a signature knows of them for the sake of Gemini's own API.
	return x.entry.reach.words&wordBits()[signatureWord] != 0 || e.knows(signatureWord) && x.converts()
}

// servesOthers reports whether a witness is a quirk of other servers than the one vendor that the package is for.
// Such a package has the vendor's name and address:
//
//	package mistral
//	const baseURL = "https://api.mistral.ai/v1"
func (e *engine) servesOthers(x *examined, witness *dialect.Witness) bool {
	if p := x.entry.producer; p != nil {
		return p.home.servesOthers(p.examined, witness)
	}
	vendor := e.pass.Pkg.Name()
	if x.entry.format != &dialect.Chat || witness.Base == "" || witness.IsSentBy(dialect.ChatVendor) {
		return false
	}
	isOwnAddress := func(address string) bool {
		parsed, err := url.Parse(address)
		return err == nil && strings.HasPrefix(strings.ReplaceAll(parsed.Host, ".", ""), "api"+vendor)
	}
	isSpecial := !strings.EqualFold(vendor, dialect.ChatVendor) && slices.ContainsFunc(e.survey.addresses, isOwnAddress)
	return isSpecial && x.entry.isStream() && !witness.IsSentBy(vendor)
}

// A habit is what a package's readers give for a stream with no argument text.
type habit int

const (
	unseen      habit = iota
	avoidsEmpty       // by giving {}, or no call
	leavesEmpty
)

func habitOf(all []*examined) (found habit) {
	for _, x := range all {
		t := x.trialWith((*dialect.Witness).LacksArguments)
		if t == nil || !x.entry.isStream() || x.entry.format.WholeCalls {
			continue
		}
		isDropped := t.fault != nil && t.fault.symptom == missing
		if isDropped || slices.ContainsFunc(t.got, func(c *call) bool { return c.arguments == "{}" }) {
			found = max(found, avoidsEmpty)
		} else if x.isFinal() {
			found = leavesEmpty
		}
	}
	return found
}

// mayHoldEmpty reports whether the program's own history can have a call with no arguments at all. It holds
// only what the readers give. Failing word of them, joined text can be empty, while a parser makes an object.
func (e *engine) mayHoldEmpty(x *examined) bool {
	isText := func(l leaf) bool { return l.node.Kind == dialect.String }
	holdsText := slices.ContainsFunc(unitsOf(x.base.given), func(u *unit) bool {
		return slices.ContainsFunc(u.holding(anyArguments), isText)
	})
	return e.habit == leavesEmpty || e.habit == unseen && holdsText && e.knows(requestWord)
}
