// Package wire reads a streamed LLM response body. [ReadReply] gives the whole
// reply, and [Read] only its tool calls.
//
// A body is server-sent events, JSON lines or Bedrock's binary frames. Its
// format is told from the events: OpenAI chat completions or Responses,
// Anthropic, Gemini or its Interactions API, Ollama, Cohere v2, or Bedrock Converse.
package wire

import (
	"errors"
	"fmt"
	"io"

	"github.com/toolcallvet/toolcallvet/assembler"
)

// Limits beside the assembler's limits on the calls. Past any of them, or
// [assembler.MaxDepth], the error is [assembler.ErrLimit].
const (
	MaxEventBytes   = 64 << 20 // in one event or binary frame
	MaxEventValues  = 1 << 20  // JSON values in one event, not counting those inside arguments
	MaxContentBytes = 64 << 20 // text, reasoning and items, over the whole reply
)

// The kinds of [assembler.Error] that this package adds, for [errors.Is].
var (
	// ErrProvider means that the provider reported an error. See [ProviderError].
	ErrProvider = errors.New("provider error")
	// ErrMalformed means that the body is not a stream in a known format.
	ErrMalformed = errors.New("malformed")
)

// Options change how [ReadReply] reads. The zero value suits a live response.
type Options struct {
	// OnEvent is given the reply as it arrives. If it returns an error, reading
	// stops and ReadReply returns that error.
	OnEvent func(Event) error

	// Strict turns every [assembler.Repair] into an error.
	Strict bool

	// ToEOF reads on after the end marker, so that a second response in the
	// same capture is an error.
	ToEOF bool
}

// ReadReply reads body up to its end marker and returns the reply.
//
// A bad call is no error: it is in [Reply.BadCalls]. Nor is a reply that
// reached its length limit. Errors are as for [Read]. With one, the reply has
// no calls and no items, but holds whatever else had arrived.
func ReadReply(body io.Reader, opts Options) (Reply, error) {
	r := newResponse(&assembler.Assembler{Strict: opts.Strict}, body)
	r.wantsItems, r.toEOF = true, opts.ToEOF
	if opts.OnEvent != nil {
		r.relay = &relay{onEvent: opts.OnEvent}
	}
	r.read(nil)
	reply := r.conclude()
	if r.relay != nil && r.relay.err != nil {
		reply.Calls, reply.BadCalls, reply.Items = nil, nil, nil
		return reply, r.relay.err
	}
	if r.err != nil {
		return reply, r.complete(r.err)
	}
	return reply, nil
}

// Read reads body to its end and returns the tool calls in it, if all are good.
// Every error is an [*assembler.Error]; one from body is wrapped as
// [assembler.ErrTruncated].
func Read(body io.Reader) ([]assembler.Call, error) {
	return Feed(new(assembler.Assembler), body, nil)
}

// Feed is [Read] through the caller's assembler, which may be strict and can be
// asked for its repairs afterwards.
//
// Unless it is nil, onEvent is called with the JSON of each event once a has
// taken it. It must not keep the bytes.
func Feed(a *assembler.Assembler, body io.Reader, onEvent func(event []byte)) ([]assembler.Call, error) {
	r := newResponse(a, body)
	r.toEOF = true
	r.read(onEvent)
	switch reply := r.conclude(); {
	case r.err != nil:
		return nil, r.complete(r.err)
	case len(reply.BadCalls) > 0:
		return nil, r.complete(reply.BadCalls[0].Err)
	default:
		return reply.Calls, nil
	}
}

// failure returns an error that is yet to be completed.
func failure(kind error, format string, args ...any) *assembler.Error {
	return &assembler.Error{Kind: kind, Err: fmt.Errorf(format, args...), Call: -1}
}

// complete returns a copy of err with its line and the calls so far.
func (r *response) complete(err *assembler.Error) *assembler.Error {
	full := *err
	full.Partial = r.assembler.Partial()
	if full.Line == 0 {
		full.Line = r.events.start
	}
	return &full
}
