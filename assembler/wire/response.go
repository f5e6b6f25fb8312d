package wire

import (
	"cmp"
	"errors"
	"io"

	"github.com/toolcallvet/toolcallvet/assembler"
	"github.com/toolcallvet/toolcallvet/assembler/internal/finish"
)

// A response carries one body's events to the assembler and the reply. Its
// first error stands, so the decoders need not check for one after each field.
type response struct {
	assembler *assembler.Assembler
	events    *eventReader
	format    *format // of the first event that had one
	decoder   decoder
	relay     *relay // nil unless the caller wants events
	err       *assembler.Error

	toEOF, wantsItems bool

	reply Reply
	content
	class   finish.Class   // of choice 0
	refusal *ProviderError // is held back, since usage follows it
	begun   bool           // text, reasoning or a call has come
	over    bool           // nothing more is due

	withdrawn map[int]bool           // by position in the assembler
	settled   map[int]assembler.Call // the others, once they are final
	unknown   []unknownItem
	answered  map[string]bool // the ids of the calls whose results are in the reply
}

// An unknownItem looks like a call, but is of a type newer than this package.
type unknownItem struct{ id, kind string }

func newResponse(a *assembler.Assembler, body io.Reader) *response {
	return &response{
		assembler: a,
		events:    newEventReader(body),
		content:   content{texts: map[int]*passage{}, thinking: map[int]*thought{}},
		withdrawn: map[int]bool{},
		answered:  map[string]bool{},
	}
}

func (r *response) read(onEvent func([]byte)) {
	for r.err == nil && (r.toEOF || !r.over) && r.events.next() {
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
		g.abandonAll(r)
	}

	// Once the end marker has arrived, a reset connection cannot have cost a call.
	if !r.events.ended {
		r.err = cmp.Or(r.err, r.events.err)
	}
	switch {
	case r.format != nil:
	case r.events.start > 0:
		r.fail(ErrMalformed, "no event is in a known streaming format")
	case r.events.stray != nil:
		r.err = cmp.Or(r.err, r.events.stray)
	case r.events.preamble != "":
		r.fail(ErrMalformed, "the body has no events: it starts with %.120q", r.events.preamble)
	default:
		r.fail(ErrMalformed, "the body is empty")
	}
}

func (r *response) dispatch(event value) {
	r.checkEvent(event)
	// An event in no format is a keep-alive, usage figures, or newer than we are.
	f := cmp.Or(detect(event), r.format)
	if f == nil || r.err != nil {
		return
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

// start takes the event that opens a reply. A proxy that retries can splice a
// second reply onto the first, and then neither may run.
func (r *response) start() {
	if r.begun {
		r.fail(assembler.ErrReplay, "a second reply starts in the same body")
	}
}

// add passes on a delta, and returns the position of its call, or -1 after a failure.
func (r *response) add(d assembler.Delta) int {
	if r.err != nil {
		return -1
	}
	d.Line, r.begun = r.events.start, true
	if err := r.assembler.Add(d); err != nil {
		errors.As(err, &r.err)
		return -1
	}
	position, header := r.assembler.Latest()
	if r.relay != nil {
		r.relay.take(position, header, &d, r.format.splitsNames)
		r.checkStopped()
	}
	return position
}

// withdraw takes back a call that the client must not run.
func (r *response) withdraw(position int) {
	if r.err != nil {
		return
	}
	r.withdrawn[position] = true
	r.assembler.SetState(position, assembler.Withdrawn)
	if r.relay != nil {
		r.relay.withdraw(r.relay.calls[position])
		r.checkStopped()
	}
}

// await notes an item of an unknown type, which is harmless only if the
// provider goes on to answer it.
func (r *response) await(id, kind string) {
	if r.spend(entryBytes + len(id) + len(kind)) {
		r.unknown = append(r.unknown, unknownItem{id, kind})
	}
}

// answer notes the result of a call that the provider ran.
func (r *response) answer(id string) {
	if id != "" && r.spend(entryBytes+len(id)) {
		r.answered[id] = true
	}
}

// finish passes on a choice's finish reason, and the provider's message about it.
func (r *response) finish(choice int, reason, message string) {
	r.assembler.SetFinishReason(choice, reason)
	if reason == "" {
		return
	}
	class := finish.Classify(reason)
	if choice == 0 && class >= r.class && class != finish.None {
		r.class, r.reply.FinishReason = class, reason
	}
	problem := ProviderError{Code: reason, Message: cmp.Or(message, "the finish reason is "+reason)}
	switch {
	case class == finish.Failed:
		r.report(problem)
	case class == finish.Refused && r.refusal == nil:
		r.refusal = &problem
	}
}

// end takes the end marker.
func (r *response) end() {
	r.events.ended, r.over = true, true
	r.assembler.SetDone()
}
