package wire

import (
	"errors"
	"strings"

	"github.com/toolcallvet/toolcallvet/assembler"
	"github.com/toolcallvet/toolcallvet/assembler/internal/jsonscan"
)

// An Event is a step in a reply, in a form that a gateway can pass on whatever
// the provider's quirks: text is whole characters, a call begins once, and its
// pieces add up to the arguments that the [Reply] will have.
type Event struct {
	Type   EventType
	Choice int
	Text   string         // of a piece
	Index  int            // of the call, counted from 0 within its choice
	Call   assembler.Call // without its arguments; a signature may come only with the Reply
}

// An EventType says which fields of an [Event] are set.
type EventType string

// The types of [Event].
const (
	TextPiece      EventType = "text"       // Text
	ReasoningPiece EventType = "reasoning"  // Text
	CallBegun      EventType = "call_begun" // Index and Call
	ArgumentsPiece EventType = "arguments"  // Index, Call and Text

	// CallWithdrawn says that the provider took back a call that has begun, or
	// changed what was sent of it. In that case it begins again, under a new
	// index. A gateway whose format cannot say so must fail its own response.
	CallWithdrawn EventType = "call_withdrawn" // Index and Call
)

// A relay turns deltas into events.
type relay struct {
	onEvent func(Event) error
	err     error // from onEvent

	calls   []*relayedCall // by position in the assembler
	passed  int            // the calls before this position have had their turn to begin
	indexes map[int]int    // the next index of each choice
}

type relayedCall struct {
	header assembler.Call // as last seen, or once begun as it was announced
	index  int
	ready  bool // its header is whole
	begun  bool
	gone   bool

	certain passage // the arguments that no repair can take away
	sent    int     // bytes of them
	pieces  int
	nesting jsonscan.Nesting
	doubted bool // the rest waits for the end
}

// errStopped ends the reading. The caller is given its own error in its place.
var errStopped = errors.New("stopped")

func (r *response) emit(kind EventType, choice int, text string) {
	if r.relay != nil && text != "" && r.err == nil {
		r.relay.send(Event{Type: kind, Choice: choice, Text: text})
		r.checkStopped()
	}
}

func (r *response) checkStopped() {
	if r.relay.err != nil {
		r.fail(errStopped, "by the caller")
	}
}

func (y *relay) send(event Event) {
	if y.err == nil {
		y.err = y.onEvent(event)
	}
}

func (y *relay) sendAbout(c *relayedCall, kind EventType, text string) {
	y.send(Event{Type: kind, Choice: c.header.Choice, Text: text, Index: c.index, Call: c.header})
}

// take passes on a delta that the assembler gave to the call at a position.
// With splitNames, a name is known to be whole only when arguments follow it.
func (y *relay) take(position int, header assembler.Call, d *assembler.Delta, splitNames bool) {
	if position == len(y.calls) {
		y.calls = append(y.calls, new(relayedCall))
	}
	c := y.calls[position]
	c.add(d, header.Freeform)
	if c.begun {
		y.flush(c)
		return
	}
	c.header = header
	// An id may be late, or never come.
	named := header.Name != "" && (!splitNames || c.pieces > 0)
	c.ready = named && (header.ID != "" || c.nesting.Closed())

	// Calls begin in order. One without arguments is as ready as it gets when a later one is.
	for ; y.passed < len(y.calls); y.passed++ {
		next := y.calls[y.passed]
		overtaken := c.ready && y.passed < position && next.header.ID != "" && next.header.Name != ""
		if !next.gone && !next.ready && !overtaken {
			return
		}
		y.flush(next)
	}
}

// add takes a fragment, unless it could be one that the assembler drops at the end.
func (c *relayedCall) add(d *assembler.Delta, freeform bool) {
	if d.Arguments == "" || c.doubted {
		return
	}
	switch c.pieces++; {
	case c.pieces == 1:
		c.doubted = d.Arguments == "{}" && !d.Whole // a placeholder
	case d.Whole:
		c.doubted = true
	case freeform:
	case c.pieces == 2 && strings.HasPrefix(d.Arguments, c.certain.String()): // a snapshot
		c.doubted = true
	default:
		c.doubted = c.nesting.Closed() // a repeat
	}
	if c.doubted {
		return
	}
	c.nesting.Scan(d.Arguments)
	if !freeform && c.nesting.Deepest() == 0 {
		c.doubted = true // white space or null, which may become {}
		return
	}
	c.certain.add(d.Arguments)
}

// flush begins a call, and sends what is certain of it.
func (y *relay) flush(c *relayedCall) {
	if c.gone {
		return
	}
	y.begin(c)
	if text := c.certain.String(); c.sent < len(text) {
		y.sendAbout(c, ArgumentsPiece, text[c.sent:])
		c.sent = len(text)
	}
}

func (y *relay) begin(c *relayedCall) {
	if c.begun {
		return
	}
	if y.indexes == nil {
		y.indexes = map[int]int{}
	}
	c.begun, c.index = true, y.indexes[c.header.Choice]
	y.indexes[c.header.Choice]++
	y.sendAbout(c, CallBegun, "")
}

func (y *relay) withdraw(c *relayedCall) {
	if c.begun {
		y.sendAbout(c, CallWithdrawn, "")
	}
	c.begun, c.gone, c.sent = false, true, 0
}

// end sends what was held back. A bad call goes on as it came, so that it is
// bad for the gateway's client too.
func (y *relay) end(settled map[int]assembler.Call) {
	for position, c := range y.calls {
		header, ok := settled[position]
		if !ok {
			continue
		}
		arguments := wellFormed(header.Arguments)
		header.Arguments, c.header.Signature = "", header.Signature
		if header != c.header || !strings.HasPrefix(arguments, c.certain.String()[:c.sent]) {
			y.withdraw(c)
		}
		c.header = header
		y.begin(c)
		if c.sent < len(arguments) {
			y.sendAbout(c, ArgumentsPiece, arguments[c.sent:])
		}
	}
}
