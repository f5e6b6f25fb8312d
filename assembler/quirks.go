package assembler

import (
	"cmp"
	"slices"

	"github.com/toolcallvet/toolcallvet/assembler/internal/jsonscan"
)

// This file decides which call a delta belongs to when the index alone does not.

// An idKey finds a call by its id under one index or, with noIndex, under any.
type idKey struct {
	key
	id string
}

// anyIndex is the key of a choice's deltas that have no index.
func anyIndex(choice int) key { return key{choice: choice, noIndex: true} }

// Repairs returns the repairs made so far. Those to arguments are made by
// [Assembler.Finish].
func (a *Assembler) Repairs() []Repair { return slices.Clone(a.repairs) }

// repair records a quirk of s, or of the stream if s is nil.
func (a *Assembler) repair(quirk string, s *slot, line int) {
	call := wholeStream
	if s != nil {
		if slices.Contains(s.quirks, quirk) {
			return
		}
		s.quirks = append(s.quirks, quirk)
		call = s.position
	}
	if a.Strict {
		a.fail(ErrStrict, call, line, "the stream has the quirk %s", quirk)
		return
	}
	a.repairs = append(a.repairs, Repair{Quirk: quirk, Call: call, Line: line})
}

// routine reports whether d is a plain continuation of s, as nearly all deltas are.
func (a *Assembler) routine(s *slot, d *Delta) bool {
	return len(d.ID)|len(d.Name)|len(d.Signature)|len(d.Quirk)|len(d.Kind)|len(d.Namespace) == 0 &&
		!d.NoIndex && !d.Whole && !d.Freeform && !s.whole &&
		a.open() && a.size+len(d.Arguments) <= MaxBytes
}

// open reports whether the response takes more deltas.
func (a *Assembler) open() bool { return a.err == nil && !a.done && !a.finished }

// place returns the slot for d, new if need be, and strips from d what the
// slot must not take. It returns nil after a failure.
func (a *Assembler) place(d *Delta) *slot {
	if !a.open() {
		a.fail(ErrReplay, wholeStream, d.Line, "a tool call delta came after the end of the response")
		return nil
	}
	nullID := d.ID == "null"
	if nullID {
		d.ID = ""
	}
	k := key{choice: d.Choice, index: d.Index}
	if d.NoIndex {
		k = anyIndex(d.Choice)
	}

	s, quirk := a.route(k, d)
	if s == nil {
		if s = a.newSlot(k, d.Line); s == nil {
			return nil
		}
	}
	if d.NoIndex {
		quirk = "index-missing"
	}
	if quirk != "" {
		a.repair(quirk, s, d.Line)
	}
	if d.Quirk != "" {
		a.repair(d.Quirk, s, d.Line)
	}
	if nullID {
		a.repair("id-null", s, d.Line)
	}
	a.reconcileHeader(s, d)
	a.reconcileWhole(s, d)

	a.size += len(d.ID) + len(d.Name) + len(d.Signature) + len(d.Kind) + len(d.Namespace)
	if a.size+len(d.Arguments) > MaxBytes {
		a.fail(ErrLimit, s.position, d.Line, "the calls hold more than %d MiB", MaxBytes>>20)
	}
	if a.err != nil {
		return nil
	}
	return s
}

// route returns the slot that d continues, or nil if d opens a call.
func (a *Assembler) route(k key, d *Delta) (s *slot, quirk string) {
	if d.ID != "" {
		s = a.ids[idKey{k, d.ID}]
	}
	if s == nil {
		s = a.slots[k]
	}
	switch {
	case s != nil && s.endedBy(d):
		return nil, "index-reused"
	case s == nil && d.Name == "":
		// With a name it would be a second call that shares the id.
		if s = a.ids[idKey{anyIndex(d.Choice), d.ID}]; s != nil {
			return s, "index-changed"
		}
	}
	return s, ""
}

// endedBy reports whether d, though it came under the index of s, is the
// header of another call.
func (s *slot) endedBy(d *Delta) bool {
	if d.Name == "" || s.name.String() == "" {
		return false
	}
	renamed := d.Name != s.name.String()
	switch {
	case s.state == Withdrawn:
		return true
	case s.id != "" && d.ID != "" && d.ID != s.id:
		return renamed || s.arguments.String() == "" || s.completeBefore(d.Arguments)
	case s.id != "" && !renamed:
		return false
	default:
		return s.completeBefore(d.Arguments)
	}
}

func (a *Assembler) newSlot(k key, line int) *slot {
	if len(a.order) == MaxCalls {
		a.fail(ErrLimit, wholeStream, line, "more than %d calls", MaxCalls)
		return nil
	}
	if a.slots == nil {
		a.slots, a.ids = map[key]*slot{}, map[idKey]*slot{}
	}
	s := &slot{key: k, history: history{position: len(a.order), choice: a.choice(k.choice)}}
	a.order = append(a.order, s)
	a.slots[k], a.slots[anyIndex(k.choice)], a.last = s, s, s
	return s
}

// reconcileHeader drops from d the id, name and signature that s already has.
// A name that differs is kept: it is the next piece of the name.
func (a *Assembler) reconcileHeader(s *slot, d *Delta) {
	s.freeform = s.freeform || d.Freeform
	s.kind, s.namespace = cmp.Or(s.kind, d.Kind), cmp.Or(s.namespace, d.Namespace)
	if d.Name != "" && d.Name == s.name.String() {
		a.repair("name-repeated", s, d.Line)
		d.Name = ""
	}
	if s.signature != "" {
		d.Signature = ""
	}
	switch {
	case d.ID == "":
	case s.id == "":
		anywhere := idKey{anyIndex(d.Choice), d.ID}
		if a.ids[anywhere] != nil {
			a.repair("id-shared", s, d.Line)
		}
		a.ids[idKey{s.key, d.ID}], a.ids[anywhere] = s, s
	case s.id != d.ID:
		a.repair("id-changed", s, d.Line)
		fallthrough
	default:
		d.ID = ""
	}
}

// reconcileWhole empties s when a whole value and fragments would be joined.
func (a *Assembler) reconcileWhole(s *slot, d *Delta) {
	if d.Arguments == "" || !d.Whole && !s.whole {
		return
	}
	held := s.arguments.String()
	if d.Whole && d.Arguments == emptyObject && held != "" {
		d.Arguments = "" // a translator's stand-in for what it could not parse
		return
	}
	if held != "" && held != d.Arguments && (!d.Whole || jsonscan.JoinSurrogates(held) != d.Arguments) {
		a.repair("arguments-replaced", s, d.Line)
	}
	a.size -= len(held)
	s.arguments, s.fragments = buffer{}, fragments{whole: d.Whole}
}
