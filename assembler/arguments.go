package assembler

import (
	"strings"

	"github.com/toolcallvet/toolcallvet/assembler/internal/jsonscan"
)

// This file makes sense of arguments that were not sent as plain fragments.
// Honest fragments can look like repeats, so everything is appended, and a
// repair is tried only at the end, on text that is not valid as it stands.

const emptyObject = "{}"

// history is what a slot remembers for the sake of quirks and errors.
type history struct {
	position int // in the result
	line     int // of the latest delta
	choice   *choice
	freeform bool
	state    State
	quirks   []string // already reported

	kind, namespace string
	fragments
}

// fragments describes how a slot's arguments arrived, in constant space.
type fragments struct {
	latest      int  // where the latest fragment starts
	whole       bool // it came as a whole value
	placeholder bool // the first fragment was {}
	diverged    bool // after that, one did not start with the one before it
	split       bool // one started in the middle of a surrogate pair

	nesting jsonscan.Nesting // of the first scanned bytes
	scanned int
	mended  bool // those bytes are snapshots, the latest of them complete
}

// observe notes a fragment that is about to be appended.
func (s *slot) observe(fragment string, line int) {
	s.line, s.choice.fed = line, true
	if fragment == "" {
		return
	}
	held := s.arguments.String()
	switch {
	case held == "":
		s.placeholder = fragment == emptyObject
	case s.diverged, s.placeholder && s.latest == 0:
	default:
		s.diverged = !strings.HasPrefix(fragment, held[s.latest:])
	}
	s.latest = len(held)
	s.split = s.split || jsonscan.Surrogate(fragment) != 0
}

// completeBefore reports whether the arguments have reached their end, given
// the fragment that comes next. It reads each byte once, however often a
// server's repeated headers make it run.
func (s *slot) completeBefore(next string) bool {
	if held := s.arguments.String(); s.scanned < len(held) {
		s.nesting.Scan(held[s.scanned:])
		s.scanned = len(held)
		s.mended = !s.diverged && isObject(held[s.latest:])
	}
	// {"a": and {"a":1} may be snapshots or honest fragments. Honest ones
	// cannot go on with a brace.
	return s.nesting.Closed() || s.mended && (next == "" || next[0] == '{')
}

// mend returns the value that invalid arguments stand for and the quirk that
// hid it, or no quirk if there is none.
func (s *slot) mend() (value, quirk string) {
	text := s.arguments.String()
	earlier, latest := text[:s.latest], text[s.latest:]
	if s.placeholder {
		if rest := text[len(emptyObject):]; isObject(rest) {
			return rest, "arguments-placeholder"
		}
		earlier = strings.TrimPrefix(earlier, emptyObject)
	}
	switch {
	case !isObject(latest):
		return "", ""
	case isRepeatOf(jsonscan.JoinSurrogates(earlier), latest):
		return latest, "arguments-repeated"
	case !s.diverged:
		return latest, "arguments-cumulative"
	}
	return "", ""
}

// readable returns the arguments without a last character whose remainder has
// yet to arrive.
func (s *slot) readable() string {
	text := s.arguments.String()
	if s.split {
		text = jsonscan.JoinSurrogates(text)
	}
	text, _ = jsonscan.CutUnfinished(text)
	return text
}

// isRepeatOf reports whether text consists of copies of unit.
func isRepeatOf(text, unit string) bool {
	return strings.Count(text, unit)*len(unit) == len(text)
}

func isObject(text string) bool {
	rest, err := jsonscan.Object(text, MaxDepth)
	return err == nil && rest == ""
}
