// Package wire assembles the tool calls in a streamed response body.
//
// A body is server-sent events or JSON lines. Its format is told from the
// events: OpenAI chat completions or Responses, Anthropic, Gemini, Ollama,
// Cohere v2, or Bedrock Converse with each payload under its event's name.
package wire

import (
	"errors"
	"fmt"
	"io"

	"github.com/toolcallvet/toolcallvet/assembler"
)

// Limits on one event, beside the assembler's limits on the calls. Past either
// of them, or [assembler.MaxDepth], the error is [assembler.ErrLimit].
const (
	MaxEventBytes  = 64 << 20
	MaxEventValues = 1 << 20 // JSON values, not counting those inside arguments
)

// The kinds of [assembler.Error] that this package adds, for [errors.Is].
var (
	// ErrProvider means that the provider reported an error. The message is its own.
	ErrProvider = errors.New("provider error")
	// ErrMalformed means that the body is not a stream in a known format.
	ErrMalformed = errors.New("malformed")
)

// Read reads body to its end and returns the tool calls in it. Every error is
// an [*assembler.Error]; one from body is wrapped as [assembler.ErrTruncated].
func Read(body io.Reader) ([]assembler.Call, error) {
	return Feed(new(assembler.Assembler), body, nil)
}

// Feed is [Read] through the caller's assembler, which may be strict and can be
// asked for its repairs afterwards.
//
// Unless it is nil, onEvent is called with the JSON of each event once a has
// taken it, to show text or calls in progress. It must not keep the bytes.
func Feed(a *assembler.Assembler, body io.Reader, onEvent func(event []byte)) ([]assembler.Call, error) {
	r := &response{assembler: a, events: newEventReader(body)}
	r.read(onEvent)
	if r.err == nil {
		calls, err := a.Finish()
		if !errors.As(err, &r.err) {
			return calls, err
		}
	}

	err := *r.err
	err.Partial = a.Partial()
	if err.Line == 0 {
		err.Line = r.events.start
	}
	return nil, &err
}

// failure returns an error that Feed will complete with the line and the calls.
func failure(kind error, format string, args ...any) *assembler.Error {
	return &assembler.Error{Kind: kind, Err: fmt.Errorf(format, args...), Call: -1}
}
