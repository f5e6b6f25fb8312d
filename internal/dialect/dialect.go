// Package dialect declares the wire formats of tool calls: the small streams,
// called witnesses, that show each mistake, and what a client requires of a stream.
//
// The linter runs code on the witnesses, and assemblertest feeds them to accumulators.
package dialect

import (
	"bytes"
	"slices"
	"strings"
)

// A Format is one provider's way to send tool calls.
type Format struct {
	Name  string // as in -json and file names
	Title string
	// Maker is the provider whose format it is, as an import path would spell it.
	Maker string
	// Signs tell the text of a package that takes its stream off the wire. They are as [Input.Words].
	Signs []string

	// Named says that each server-sent event has an "event:" line with its type.
	Named bool
	// Lines says that the stream is JSON lines, and not server-sent events.
	Lines bool
	// Binary, if set, gives an event as it is on the wire before an SDK has taken it out of its frame.
	Binary func(event string) string
	// End is the text of the last event, if that is not JSON.
	End string
	// WholeCalls says that a call is never split, and need not have an id. A chunk then looks like a reply.
	WholeCalls bool

	// Ending is how a reply says why it ended, if it has a reason for calls.
	Ending *Ending

	// Stream, Reply and History are the three inputs in which calls come.
	Stream, Reply, History Input

	// sends reports whether an event is of this format's stream, and check finds what is wrong with such events.
	sends func(event *Node) bool
	check func(events []*Node) []Breach
}

// An Ending is the member of a reply that gives the reason for its end.
type Ending struct {
	Calls     string // the path of the reply's calls
	Member    string
	Plain     string // the reason of an answer without calls
	WithCalls string
	kind      BreachKind // of giving the plain reason after a call
}

// Breach returns the breach of giving the plain reason after a call.
func (e *Ending) Breach() Breach {
	what := "the " + strings.ReplaceAll(e.Member, "_", " ") + ` is "` + e.Plain + `" after a call`
	return Breach{Kind: e.kind, Rule: Protocol, What: what, Value: e.Plain}
}

// Formats lists them all.
var Formats = []*Format{&Chat, &Responses, &Anthropic, &Bedrock, &Gemini, &Ollama, &Cohere}

// FramingPackages names the libraries that take a stream's events out of their frames.
var FramingPackages = []string{"sse", "eventsource", "eventstream"}

// ReadBy returns the formats whose signs are in the text of a package.
func ReadBy(source []byte) (formats []*Format) {
	folded := bytes.ReplaceAll(bytes.ToLower(source), []byte("_"), nil)
	lacks := func(group string) bool {
		return !slices.ContainsFunc(strings.Fields(group), func(word string) bool {
			return bytes.Contains(folded, []byte(word))
		})
	}
	for _, f := range Formats {
		if !slices.ContainsFunc(f.Signs, lacks) {
			formats = append(formats, f)
		}
	}
	return formats
}

// An Input is one way in which a format's calls reach code.
type Input struct {
	// Words tell code that reads it: such code has one word of each string, in
	// a field's name or tag or in a constant, whatever its case and underscores.
	Words []string
	// Decisive holds those of the words that tell such code without the others.
	Decisive string
	// Code that has the word ForeignEnd and not the word OwnEnd reads another format, with events of the same names.
	OwnEnd, ForeignEnd string
	// Telling holds words of which such code has one, if it also has all those of another format.
	Telling string
	// Everyday says that code about other things has such words too.
	Everyday bool
	// Parts are the paths inside an event that a function may take in place of the event.
	Parts []string
	// Witnesses starts with the simplest, and has each after its base.
	Witnesses []*Witness
	// Probes are streams that show no mistake of their own, and that a fix must not spoil.
	Probes []*Witness
	// NoCalls is an answer in text alone.
	NoCalls []string
}

// Witness returns the witness of a name, or nil.
func (in *Input) Witness(name string) *Witness {
	if i := slices.IndexFunc(in.Witnesses, func(w *Witness) bool { return w.Name == name }); i >= 0 {
		return in.Witnesses[i]
	}
	return nil
}

// A Witness is a small stream of known calls.
type Witness struct {
	Name string
	// About completes "on a stream with …".
	About string
	// Base names the witness from which it differs in one way. If code fails that, this one shows nothing new.
	Base string
	// Strict marks a stream that only some servers send, and that most accepted code fails.
	Strict bool
	// OptIn marks a stream with a chunk that most servers send only when the request asks for usage.
	OptIn bool
	// Servers names some that send it.
	Servers string
	// Shows names the rules whose mistakes it can show. A call that goes missing is put down to the first.
	Shows []string

	Events []string // the JSON of each
	Calls  []Call
	// Next holds the events of the reply to a second request, whose calls are the last of Calls.
	Next []string

	// Tight leaves out the space after "data:", and Comment puts a comment line before the first event.
	Tight, Comment bool
}

// LacksArguments reports whether the witness's call is of a tool without parameters.
func (w *Witness) LacksArguments() bool { return len(w.Calls) > 0 && w.Calls[0].LacksArguments() }

// LacksArguments reports whether the call is of a tool without parameters.
func (c Call) LacksArguments() bool { return c.Arguments == "{}" }

// IsSentBy reports whether a server is among those known to send the witness.
func (w *Witness) IsSentBy(server string) bool {
	return w.Servers == "any" || strings.Contains(strings.ToLower(w.Servers), strings.ToLower(server))
}

// The witnesses that have one name in every format.
const (
	Pieces   = "pieces" // if the format splits calls
	TwoCalls = "two-calls"
)

// The witnesses that a fix asks for by name.
const (
	EagerPiece   = "eager-piece"
	FinishAgain  = "finish-again"
	FinishBeside = "finish-beside"
	FinishStop   = "finish-stop"
	FinishTwice  = "finish-twice"
	LongLine     = "long-line"
	NoChoices    = "no-choices"
	NoFinish     = "no-finish"
	TextBeside   = "text-beside"
	WholeCall    = "whole-call"
)

// The rules that witnesses show.
const (
	WrongIndex    = "wrongindex"
	LostID        = "lostid"
	Replay        = "replay"
	SparseFlush   = "sparseflush"
	FlushOrder    = "flushorder"
	FirstOnly     = "firstonly"
	UnsafeIndex   = "unsafeindex"
	Fragment      = "fragment"
	LostCall      = "lostcall"
	EmptyArgs     = "emptyargs"
	SameID        = "sameid"
	LostSignature = "lostsignature"
	Protocol      = "protocol"
)

// Frame returns the events as the format sends them, one string for each, and the end marker.
func (f *Format) Frame(w *Witness, events []string) (frames []string) {
	if f.Lines {
		for _, event := range events {
			frames = append(frames, event+"\n")
		}
		return frames
	}
	space := " "
	if w.Tight {
		space = ""
	}
	if w.Comment {
		frames = append(frames, ": keep-alive\n\n")
	}
	for _, event := range events {
		frame := "data:" + space + event + "\n\n"
		if f.Named {
			frame = "event:" + space + EventType(event) + "\n" + frame
		}
		frames = append(frames, frame)
	}
	if f.End != "" {
		frames = append(frames, "data:"+space+f.End+"\n\n")
	}
	return frames
}

// Body returns the response body of a witness of f.Stream.
func (f *Format) Body(w *Witness) string { return strings.Join(f.Frame(w, w.Events), "") }

// EventType returns the "type" of an event, or "".
func EventType(event string) string {
	if rest, ok := strings.CutPrefix(event, `{"type":"`); ok {
		name, _, _ := strings.Cut(rest, `"`)
		return name
	}
	return Parse(event).Get("type").String()
}

// A Breach is something in a stream that the format's clients cannot read as it was meant.
type Breach struct {
	Kind  BreachKind
	Rule  string
	What  string // a clause, such as "the finish reason is \"stop\" after a call"
	Event int    // the position of the event that shows it
	// Value is the text that is wrong, if the event holds one.
	Value string
}

// A BreachKind tells apart the breaches that a fix or its proof asks about. It is zero for the others.
type BreachKind uint8

// The kinds of breach.
const (
	IndexReused     BreachKind = iota + 1 // two blocks have one index
	InputAtStart                          // a block's input goes out in no delta
	WrongStopReason                       // Anthropic's plain reason follows a call
)

// Detect returns the format to whose stream an event belongs, or nil.
func Detect(event *Node) *Format {
	for _, f := range Formats {
		if f.sends(event) {
			return f
		}
	}
	return nil
}

// Check returns what is wrong with the order, numbering and ending of events. They
// may be part of a stream: what is missing counts only if the end is among them.
func (f *Format) Check(events []*Node) []Breach {
	if f.check == nil {
		return nil
	}
	return f.check(events)
}
