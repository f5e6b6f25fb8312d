package assembler

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/toolcallvet/toolcallvet/assembler/internal/jsonscan"
)

// This file judges each call once the response has ended.

// settleAll sorts the calls into good and bad.
func (a *Assembler) settleAll() {
	partial := a.Partial()
	a.good = make([]Call, 0, len(partial))
	for i, s := range a.order {
		if s.state == Withdrawn || a.err != nil {
			continue
		}
		call := partial[i]
		err := a.settle(s, &call)
		if err == nil {
			a.good = append(a.good, call)
			continue
		}
		err.Partial, err.Call, err.Line = partial, i, s.line
		a.bad = append(a.bad, BadCall{partial[i], err})
		if errors.Is(err, ErrTruncated) && s.choice.fed && !a.done {
			a.err = err // the connection dropped, so a later call may be missing
		}
	}
}

// fault returns an error that settleAll will complete.
func fault(kind error, format string, args ...any) *Error {
	return &Error{Kind: kind, Err: fmt.Errorf(format, args...)}
}

// settle checks one call and gives it its final text.
func (a *Assembler) settle(s *slot, call *Call) (err *Error) {
	if call.Name == "" {
		return fault(ErrIncomplete, "the call has no name")
	}
	if call.Arguments, err = a.settleArguments(s); err != nil {
		return err
	}
	for _, text := range [...]*string{&call.ID, &call.Name, &call.Arguments, &call.Signature, &call.Namespace} {
		if utf8.ValidString(*text) {
			continue
		}
		if *text = jsonscan.JoinSurrogates(*text); !utf8.ValidString(*text) {
			return fault(ErrIncomplete, "the call holds part of a character, or text that is not UTF-8")
		}
		a.repair("surrogate-split", s, s.line)
	}
	return nil
}

func (a *Assembler) settleArguments(s *slot) (string, *Error) {
	text := s.arguments.String()
	rest, err := jsonscan.Object(text, MaxDepth)
	switch open := s.state != Closed; {
	case s.state == Cut:
		return "", fault(ErrTruncated, "the stream ended before the call was closed")
	case !s.freeform && err == nil && rest == "":
		return text, nil
	case open && s.choice.class.Cut():
		return "", fault(ErrTruncated, "the finish reason is %.80q and the arguments are unfinished", s.choice.reason)
	case open && s.choice.fed && !a.done:
		return "", fault(ErrTruncated, "the stream went on after its finish reason, then ended inside the arguments")
	case s.freeform:
		return text, nil
	case strings.TrimSpace(text) == "":
		return emptyObject, nil
	case strings.TrimSpace(text) == "null":
		a.repair("arguments-null", s, s.line)
		return emptyObject, nil
	}

	if value, quirk := s.mend(); quirk != "" {
		a.repair(quirk, s, s.line)
		return value, nil
	}
	switch {
	case errors.Is(err, jsonscan.ErrDepth):
		return "", fault(ErrLimit, "the arguments nest more than %d deep", MaxDepth)
	case err != nil:
		return "", fault(ErrIncomplete, "the arguments are not a JSON object: %w at byte %d", err, len(text)-len(rest))
	default:
		return "", fault(ErrAmbiguous, "the arguments go on after a complete JSON object, with %.40q", rest)
	}
}
