package witness

import (
	"slices"
	"strings"

	"github.com/toolcallvet/toolcallvet/internal/dialect"
)

// inspect looks for what is wrong with calls whose markers all came out in place.
func (x *examined) inspect(t *trial, l *lane, got []*call) (f *fault) {
	switch {
	case l.mode == pieces && l.looksFinished() && x.entry.readsStream() && t.comesOnce(l.sink):
		if split := l.compare(l.separate(t.run, nil), t.witness.Calls); split != nil {
			f = &fault{symptom: split.symptom, marks: split.marks, unit: split.unit, text: dialect.Fragment}
		}
	case t.witness.LacksArguments():
		f = x.emptyArguments(l, got)
	case l.mode == whole && t.witness.Base != "":
		f = x.phantom(t, l, got)
	}
	if f != nil {
		f.lane, f.calls = l, got
	}
	return f
}

// emptyArguments finds a call without arguments that goes out with no object, where the format wants one.
func (x *examined) emptyArguments(l *lane, got []*call) *fault {
	i := slices.IndexFunc(got, func(c *call) bool { return c.name != "" })
	if i < 0 {
		return nil
	}
	c := got[i]
	converts := x.entry.isStream() && x.entry.format != &dialect.Chat
	isChat := strings.HasSuffix(l.arguments, chatArguments)
	switch {
	case dialect.Parse(c.arguments).Is(dialect.Object) || c.last().hasInside(l.arguments):
	case l.mode == whole && l.holdsBlocks():
		// A value of the program's own may never be encoded, or be mended when it is.
		isEvent := !l.encoded && !x.givesBlocks(l, c)
		return &fault{symptom: notAnObject, unit: c.last(), marks: nameMark, rare: isEvent}
	case isChat && c.arguments == "null":
		return &fault{symptom: notAnObject, unit: c.last(), marks: nameMark}
	case isChat && l.encoded && c.arguments == "" && converts:
		return &fault{symptom: notAnObject, unit: c.last(), marks: nameMark, rare: true}
	}
	return nil
}

// phantom finds an empty call in the list of real ones, where the simpler stream had none.
func (x *examined) phantom(t *trial, l *lane, got []*call) *fault {
	isEmpty := func(c *call) bool { return c.id+c.name+c.arguments == "" && c.last().listed }
	base := x.trial(t.witness.Base)
	i := slices.IndexFunc(got, isEmpty)
	if i < 0 || base == nil || !slices.Contains(t.witness.Shows, dialect.SparseFlush) || l.sink == stateSink {
		return nil
	}
	inList := slices.ContainsFunc(got, func(c *call) bool {
		return c.name != "" && c.last().output == got[i].last().output
	})
	if !inList || slices.ContainsFunc(l.separate(base.run, nil), isEmpty) || len(got) <= len(t.witness.Calls) {
		return nil
	}
	return &fault{symptom: phantom, unit: got[i].last()}
}

// flaws returns what is wrong around calls that came out right.
func (x *examined) flaws(t *trial) (found []*fault) {
	found = x.breaches(t)
	if len(t.swallowed) > 0 {
		return found
	}
	for _, f := range []*fault{
		x.lostID(t), x.lostSignature(t), x.stopsAfterCalls(t), x.misanswered(t), x.resultsApart(t),
	} {
		if f != nil {
			found = append(found, f)
		}
	}
	return found
}

// flawsApart returns the flaws that do not follow from a fault in the calls, so that one mistake does not hide another.
func (x *examined) flawsApart(t *trial) []*fault {
	if !slices.ContainsFunc(t.got, func(c *call) bool { return c.name != "" }) {
		return nil
	}
	return slices.DeleteFunc(x.flaws(t), func(f *fault) bool { return f.symptom != unsigned && f.breach.Value == "" })
}

// breaches checks the events of each known format that come out. A relay is not blamed for what it was sent.
func (x *examined) breaches(t *trial) (found []*fault) {
	var formats []*dialect.Format
	for _, l := range x.lanes {
		if l.wire == nil || slices.Contains(formats, l.wire) {
			continue
		}
		formats = append(formats, l.wire)
		var events []*dialect.Node
		var sources []*output
		for _, o := range t.outputs {
			for _, event := range wireEvents(o.node) {
				if dialect.Detect(event) == l.wire && (o.sink == l.sink || isReturned(o.sink) && isReturned(l.sink)) {
					events, sources = append(events, event), append(sources, o)
				}
			}
		}
		for _, breach := range l.wire.Check(events) {
			if !x.wasSent(t, l, breach) && !hasMadeUpIndex(events[breach.Event]) && x.isComplete(l, breach) {
				// Go callers can join by order the fragments of a type that has no index.
				isForCallers := breach.Rule == dialect.WrongIndex && l.isChat() && !l.encoded && len(l.numbers) == 0
				at := &unit{output: sources[breach.Event]}
				found = append(found, &fault{symptom: breached, breach: breach, unit: at, lane: l, rare: isForCallers})
			}
		}
	}
	return found
}

func (x *examined) wasSent(t *trial, l *lane, breach dialect.Breach) bool {
	if l.wire != x.entry.format {
		return false
	}
	var events []*dialect.Node
	for _, event := range t.witness.Events {
		events = append(events, dialect.Parse(event))
	}
	return slices.ContainsFunc(l.wire.Check(events), func(sent dialect.Breach) bool {
		return sent.Rule == breach.Rule && sent.Value == breach.Value
	})
}

// isComplete reports whether the run saw all that has a say in a breach.
// The caller of a helper may renumber or end its events.
func (x *examined) isComplete(l *lane, breach dialect.Breach) bool {
	if breach.Rule == dialect.WrongIndex && l.wire == &dialect.Chat && !l.encoded {
		return l.mode != whole // Go code can append whole calls that have no number
	}
	if fit := x.entry.fit; breach.Value != "" && fit != nil && x.entry.format == &dialect.Responses {
		// Responses events have no finish reason. A type that adds one is the program's own, and filled
		// by its own code.
		return x.ownWords&anyOf(reasonWords) == 0
	}
	if x.entry.isHandler() && breach.Value != "" && strings.Contains(x.entry.fit.path, chatDelta) {
		return false // it is never given the finish reason
	}
	isHelper := x.entry.isHandler() && x.entry.fit.path != "" && x.entry.hasCallers
	return breach.Rule != dialect.Protocol || l.encoded || !isHelper
}

// lostID finds calls that have a place for their id, and leave it empty.
func (x *examined) lostID(t *trial) *fault {
	if t.witness != x.base.witness || x.entry.format.WholeCalls || t.keepsID() {
		return nil
	}
	if len(t.given) > 0 && !slices.ContainsFunc(t.given, func(o *output) bool { return marksIn(o.node).has(idMark) }) {
		return nil // its source has no id
	}
	for _, c := range t.got {
		if (c.hasID || x.entry.isHistory() && t.quotesInWire()) && c.id == "" && c.name != "" && !x.needsNoID(c) {
			return &fault{symptom: idMissing, marks: idMark, unit: c.units[0], rare: x.takesOwnHistory()}
		}
	}
	return nil
}

func (r *run) cameOut(some marks) bool {
	return r.kept.has(some) && r.entry.isHandler() ||
		slices.ContainsFunc(r.outputs, func(o *output) bool { return marksIn(o.node).has(some) })
}

// lostSignature finds a signature that comes out nowhere, in a package that could send it back.
func (x *examined) lostSignature(t *trial) *fault {
	if t.witness.Calls[0].Signature == "" || t.cameOut(signatureMark) || t.kept.has(signatureMark) ||
		t.stored.has(signatureMark) {
		return nil
	}
	if base := x.trial(t.witness.Base); base != nil && !t.givesTheSame(base.run) {
		return nil // it comes out in another form, as when it is encoded into the id
	}
	if fit := t.entry.fit; fit != nil && fit.path != "" && !isGeneric(fit.typ) && fit.kind != asResult {
		return nil // whoever made that part of a chunk decided what it holds
	}
	return &fault{symptom: unsigned, marks: signatureMark, unit: t.got[0].units[0]}
}

// givesTheSame reports whether two runs give out the same about their calls.
func (r *run) givesTheSame(other *run) bool {
	aboutCalls := func(r *run) (texts []string) {
		for _, u := range r.units {
			if u.sink != stateSink && u.marks.has(anyCall) {
				for _, l := range u.leaves {
					texts = append(texts, l.node.Text)
				}
			}
		}
		return texts
	}
	return slices.Equal(aboutCalls(r), aboutCalls(other))
}

// keepsID reports whether the first call's id comes out anywhere but in a copy of the raw event.
func (t *trial) keepsID() bool {
	return t.entry.isHandler() && t.kept.has(idMark) || slices.ContainsFunc(t.units, func(u *unit) bool {
		isCopy := u.encoded &&
			slices.ContainsFunc(wireEvents(u.node), func(event *dialect.Node) bool {
				return dialect.Detect(event) == t.entry.format
			})
		return u.marks.has(idMark) && !isCopy && (!u.marks.has(anyResult) || !t.quotesInWire())
	})
}

func hasMadeUpIndex(event *dialect.Node) bool {
	for i, item := range event.Items {
		if event.Keys != nil && indexKey.MatchString(event.Keys[i]) && isMadeUp(item.Text) || hasMadeUpIndex(item) {
			return true
		}
	}
	return false
}

// stopsAfterCalls finds a reply that becomes another format's, with calls and the reason for an answer without any.
func (x *examined) stopsAfterCalls(t *trial) *fault {
	if x.entry.input != &x.entry.format.Reply || len(t.got) == 0 || t.wasGivenNoReason() {
		return nil
	}
	call := t.got[0].last()
	for _, format := range dialect.Formats {
		end := format.Ending
		if format == x.entry.format || end == nil || !strings.HasSuffix(call.path, end.Calls) {
			continue
		}
		if call.parent != nil && call.parent.at("."+end.Member).String() == end.Plain {
			return &fault{symptom: breached, breach: end.Breach(), unit: call}
		}
	}
	return nil
}

// wasGivenNoReason reports whether the input has a field for the finish reason, and the wire's did not land in it.
// The type is then the program's own, and other code fills that field.
func (t *trial) wasGivenNoReason() (hasField bool) {
	for _, u := range unitsOf(t.given) {
		for _, l := range u.leaves {
			if word(l.key())&anyOf(reasonWords) == 0 {
				continue
			}
			if l.node.Is(dialect.String) && l.node.Text != "" {
				return false
			}
			hasField = true
		}
	}
	return hasField
}

// givesBlocks reports whether a call goes out where a request's blocks would: in a returned list
// of them, or in a message.
func (x *examined) givesBlocks(l *lane, c *call) bool {
	holder := c.last().parent
	if x.entry.isStream() {
		return afterSink(l.path) == "[]"
	}
	return afterSink(l.path) == "[]" || holder != nil && holder.at(rolePath) != nil
}
