package assembler

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/toolcallvet/toolcallvet/assembler/internal/jsonscan"
)

// A choice records how one of a response's alternatives ended.
type choice struct {
	reason string
	fed    bool // a delta came after the latest reason
	early  bool // a reason came before some delta
}

// normalReasons are the finish reasons of a model that said all it meant to.
// Any other is taken for a cut, so that a new one can never produce {}.
var normalReasons = []string{
	"stop", "stop_sequence", "end_turn", "pause_turn", "complete", "completed", "eos", "eos_token",
	"tool_calls", "tool_call", "tool_use", "function_call",
}

// cut reports whether the provider stopped the model.
func (c *choice) cut() bool {
	return c.reason != "" && !slices.Contains(normalReasons, strings.ToLower(c.reason))
}

func (a *Assembler) choice(index int) *choice {
	c := a.choices[index]
	if c != nil {
		return c
	}
	if a.choices == nil {
		a.choices = map[int]*choice{}
	}
	c = new(choice)
	if len(a.choices) == MaxCalls {
		a.fail(ErrLimit, wholeStream, 0, "more than %d choices", MaxCalls)
		return c
	}
	a.choices[index] = c
	return c
}

// SetFinishReason records why a choice ended, in the provider's own word, such
// as "tool_calls", "max_tokens" or "STOP". Call it after adding a chunk's
// deltas. An empty reason only says that the choice exists.
//
// It does not end the response: some servers send a reason with every chunk.
func (a *Assembler) SetFinishReason(choice int, reason string) {
	if !a.open() {
		return
	}
	c := a.choice(choice)
	if reason == "" || reason == "null" {
		return
	}
	c.early = c.early || c.fed && c.reason != ""
	c.fed = false
	if !c.cut() {
		c.reason = reason
	}
}

// SetDone records the end marker, such as [DONE], for callers who can see it.
// It ends the response, and makes up for a missing finish reason.
func (a *Assembler) SetDone() { a.done = true }

// Finish ends the response and returns its calls in order of first appearance,
// or an [*Error]. Calling it again gives the same answer.
func (a *Assembler) Finish() ([]Call, error) {
	if a.result == nil {
		a.result = a.Partial()
		a.checkEnd()
		for i, s := range a.order {
			if a.err == nil {
				a.settle(s, &a.result[i])
			}
		}
	}
	if a.err != nil {
		return nil, a.err
	}
	return slices.Clone(a.result), nil
}

// checkEnd fails a response that may have more calls to come, even when those
// so far are whole.
func (a *Assembler) checkEnd() {
	missing, early := len(a.choices) == 0, false
	for _, c := range a.choices {
		missing = missing || c.reason == ""
		early = early || c.early || c.fed && c.reason != ""
	}
	if missing && !a.done {
		unfinished := slices.IndexFunc(a.order, func(s *slot) bool { return !isObject(s.arguments.String()) })
		a.fail(ErrTruncated, unfinished, 0, "the stream ended with no finish reason and no end marker")
		return
	}
	if missing {
		a.repair("finish-missing", nil, 0)
	}
	if early {
		a.repair("finish-early", nil, 0)
	}
}

// settle checks one call and gives it its final text.
func (a *Assembler) settle(s *slot, call *Call) {
	if call.Name == "" {
		a.fail(ErrIncomplete, s.position, s.line, "the call has no name")
		return
	}
	call.Arguments = a.settleArguments(s)
	for _, text := range [...]*string{&call.ID, &call.Name, &call.Arguments, &call.Signature} {
		if utf8.ValidString(*text) {
			continue
		}
		if *text = joinSurrogates(*text); utf8.ValidString(*text) {
			a.repair("surrogate-split", s, s.line)
		} else {
			a.fail(ErrIncomplete, s.position, s.line, "the call holds part of a character, or text that is not UTF-8")
		}
	}
}

func (a *Assembler) settleArguments(s *slot) string {
	text := s.arguments.String()
	rest, err := jsonscan.Object(text, MaxDepth)
	switch {
	case !s.freeform && err == nil && rest == "":
		return text
	case s.choice.cut():
		a.fail(ErrTruncated, s.position, s.line, "the finish reason is %.80q and the arguments are unfinished", s.choice.reason)
		return text
	case s.choice.fed && !a.done:
		a.fail(ErrTruncated, s.position, s.line, "the stream went on after its finish reason, then ended inside the arguments")
		return text
	case s.freeform:
		return text
	case text == "":
		return emptyObject
	}

	if value, quirk := s.mend(); quirk != "" {
		a.repair(quirk, s, s.line)
		return value
	}
	switch {
	case errors.Is(err, jsonscan.ErrDepth):
		a.fail(ErrLimit, s.position, s.line, "the arguments nest more than %d deep", MaxDepth)
	case err != nil:
		a.fail(ErrIncomplete, s.position, s.line, "the arguments are not a JSON object: %w at byte %d", err, len(text)-len(rest))
	default:
		a.fail(ErrAmbiguous, s.position, s.line, "the arguments go on after a complete JSON object, with %.40q", rest)
	}
	return text
}
