package wire

import (
	"cmp"
	"encoding/json"
	"errors"

	"github.com/toolcallvet/toolcallvet/assembler"
	"github.com/toolcallvet/toolcallvet/assembler/internal/finish"
)

// A Reply is what a model said in one turn. If the request asked for several
// choices, the calls are those of all, and the rest is that of choice 0.
type Reply struct {
	ID, Model string // empty if the stream did not say
	Container string // the id of Anthropic's sandbox, which its calls' results must name

	Text      string
	Reasoning []Reasoning
	Calls     []assembler.Call    // to be run
	BadCalls  []assembler.BadCall // to be answered, each with its error

	// Items are Anthropic's content blocks, Responses' output items or Gemini's
	// parts, to be sent back as they are. They hold all of the above in order,
	// and also what the provider did itself: its searches, its code, a compaction.
	Items []json.RawMessage

	Finish       Finish
	FinishReason string // the provider's own word
	Usage        Usage
	Repairs      []assembler.Repair
}

// Reasoning is one block of a model's thinking. The next request must quote
// those that have a signature.
type Reasoning struct {
	Type      string // the provider's word, such as "redacted_thinking" or "reasoning_content"
	Text      string
	Signature string // or the encrypted content
	ID        string
	Format    string // of an entry in OpenRouter's reasoning_details
}

// Usage counts tokens in the same way for every provider. A count is 0 if the
// stream did not give it.
type Usage struct {
	Input      int // with CacheRead and CacheWrite
	Output     int // with Reasoning
	CacheRead  int
	CacheWrite int
	Reasoning  int
}

// A Finish is why a reply ended. It is empty if the stream broke off or made no sense.
type Finish string

// The ways in which a reply ends.
const (
	FinishStop    Finish = "stop"       // the model ended its turn, with no calls
	FinishCalls   Finish = "tool_calls" // the model waits for results, whatever the provider's word
	FinishLength  Finish = "length"     // a limit was reached
	FinishPaused  Finish = "paused"     // send the reply back, and the provider goes on
	FinishOther   Finish = "other"      // the provider's word is new to this package
	FinishRefused Finish = "refused"    // comes with an error
	FinishFailed  Finish = "failed"     // comes with an error
)

var finishes = [...]Finish{
	finish.Stop:    FinishStop,
	finish.Paused:  FinishPaused,
	finish.Calls:   FinishCalls,
	finish.Unknown: FinishOther,
	finish.Length:  FinishLength,
	finish.Refused: FinishRefused,
	finish.Failed:  FinishFailed,
}

// conclude ends the response, and returns the reply or sets r.err.
func (r *response) conclude() Reply {
	r.endContent()
	r.checkRefusal()
	r.checkUnread()
	r.checkStatus()
	if r.err == nil {
		r.settleCalls()
	}
	reply := r.reply
	reply.Repairs = r.assembler.Repairs()

	class := r.class
	switch {
	case r.err != nil && errors.Is(r.err.Kind, ErrProvider) && class != finish.Refused:
		class = finish.Failed
	case r.err != nil && class < finish.Refused:
		class = finish.None
	case r.err != nil, class > finish.Stop:
	case r.hasCalls():
		class = finish.Calls
	default:
		class = finish.Stop
	}
	reply.Finish = finishes[class]
	return reply
}

func (r *response) hasCalls() bool {
	for _, call := range r.settled {
		if call.Choice == 0 {
			return true
		}
	}
	return false
}

// checkUnread fails a reply that would pass for a success only because the
// part that matters is unknown to this package.
func (r *response) checkUnread() {
	if r.class == finish.Unknown && !r.begun {
		r.report(ProviderError{Code: r.reply.FinishReason, Message: "the reply is empty"})
	}
	if r.class == finish.Paused || r.class.Cut() {
		return // the provider had no time to answer its own calls
	}
	for _, item := range r.unknown {
		if !r.answered[item.id] {
			r.fail(assembler.ErrIncomplete, "an item of the unknown type %.80q waits for the client", item.kind)
		}
	}
}

// settleCalls takes the verdict on each call, and finishes what depends on it.
func (r *response) settleCalls() {
	good, bad, err := r.assembler.FinishEach()
	if errors.As(err, &r.err) {
		return
	}
	r.reply.Calls, r.reply.BadCalls = good, bad

	r.settled = make(map[int]assembler.Call, len(good)+len(bad))
	for position := 0; len(good)+len(bad) > 0; position++ {
		switch {
		case r.withdrawn[position]:
		case len(bad) > 0 && bad[0].Err.Call <= position:
			r.settled[position], bad = bad[0].Call, bad[1:]
		case len(good) > 0:
			r.settled[position], good = good[0], good[1:]
		}
	}
	if r.relay != nil {
		r.relay.end(r.settled)
	}
	if lister, ok := r.decoder.(itemLister); ok && r.wantsItems {
		r.reply.Items = lister.items(r)
	}
}

// identify keeps the first id and the latest model that the stream names.
func (r *response) identify(id, model value) {
	if r.reply.ID == "" {
		r.reply.ID = id.clone()
	}
	if model.text() != r.reply.Model {
		r.reply.Model = cmp.Or(model.clone(), r.reply.Model)
	}
}
