package wire

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"strconv"
	"strings"

	"github.com/toolcallvet/toolcallvet/assembler"
)

// A response carries one body's events to the assembler. Its first error
// stands, so the decoders need not check for one after each field.
type response struct {
	assembler *assembler.Assembler
	events    *eventReader
	format    *format // of the first event that had one
	decoder   decoder
	err       *assembler.Error
}

func (r *response) read(onEvent func([]byte)) {
	for r.err == nil && r.events.next() {
		if r.events.isDone() {
			r.end()
			continue
		}
		// Without alt=sse, Gemini sends one array of events.
		for event := range r.events.root().each() {
			r.dispatch(event)
		}
		if onEvent != nil && r.err == nil {
			onEvent(r.events.data)
		}
	}
	if g, ok := r.decoder.(*gemini); ok {
		g.abandon(r)
	}

	// Once the end marker has arrived, a reset connection cannot have cost a call.
	if !r.events.ended {
		r.err = cmp.Or(r.err, r.events.err)
	}
	switch {
	case r.format != nil:
	case r.events.start > 0:
		r.fail(ErrMalformed, "no event is in a known streaming format")
	case r.events.preamble != "":
		r.fail(ErrMalformed, "the body has no events: it starts with %.120q", r.events.preamble)
	default:
		r.fail(ErrMalformed, "the body is empty")
	}
}

func (r *response) dispatch(event value) {
	r.checkEvent(event)
	f := detect(event)
	if f == nil || r.err != nil {
		return // a keep-alive, usage figures, or a kind of event newer than we are
	}
	if f != r.format {
		if r.format != nil && !r.events.ended {
			r.fail(ErrMalformed, "an event in %s format follows events in %s format", f.name, r.format.name)
			return
		}
		r.format, r.decoder = f, f.newDecoder()
	}
	r.decoder.decode(r, event)
}

func (r *response) fail(kind error, format string, args ...any) {
	if r.err == nil {
		r.err = failure(kind, format, args...)
	}
}

func (r *response) add(d assembler.Delta) {
	if r.err != nil {
		return
	}
	d.Line = r.events.start
	if err := r.assembler.Add(d); err != nil {
		errors.As(err, &r.err)
	}
}

// finish passes on a choice's finish reason.
func (r *response) finish(choice int, reason string) {
	if isFailure(reason) {
		r.fail(ErrProvider, "the finish reason is %s", reason)
	}
	r.assembler.SetFinishReason(choice, reason)
}

func (r *response) end() {
	r.events.ended = true
	r.assembler.SetDone()
}

// text returns a string, or "" for a missing value. It is a copy, since an id
// that is kept must not keep its event.
func (r *response) text(v value) string {
	if v.exists() && !v.isString() {
		r.fail(ErrMalformed, "%q is not a string", v.name())
	}
	return strings.Clone(v.text())
}

// integer returns a whole number, or 0 for a missing value.
func (r *response) integer(v value) int64 {
	if !v.exists() {
		return 0
	}
	if n, err := strconv.Atoi(v.raw()); err == nil {
		return int64(n)
	}
	// "0" and 0.0 have one reading too.
	n, err := strconv.ParseInt(strings.TrimSuffix(strings.Trim(v.raw(), `"`), ".0"), 10, 64)
	if err != nil {
		r.fail(ErrMalformed, "%q is not a 64-bit integer", v.name())
	}
	return n
}

// arguments returns the text of a string, or any other value as compact JSON.
func (r *response) arguments(v value) string {
	if !v.exists() || v.isString() {
		return v.text()
	}
	var compact bytes.Buffer
	if err := json.Compact(&compact, []byte(v.raw())); err != nil {
		r.fail(ErrMalformed, "%q: %w", v.name(), err)
	}
	return compact.String()
}

// at returns an empty delta for an index that may be missing.
func (r *response) at(index value) assembler.Delta {
	return assembler.Delta{Index: r.integer(index), NoIndex: !index.exists()}
}

// toolCall decodes an entry in the shape of chat completions, which Cohere and
// Ollama borrow. It also says what the arguments came as.
func (r *response) toolCall(entry, index value) (assembler.Delta, kind) {
	d := r.at(index)
	function := entry.get("function")
	d.ID = r.text(entry.get("id"))
	d.Name = r.text(function.get("name"))
	arguments := function.get("arguments")
	d.Arguments = r.arguments(arguments)
	return d, arguments.kind()
}
