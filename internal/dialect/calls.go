package dialect

import (
	"encoding/json"
	"strings"
)

// A Call is what a witness means. Its parts hold words that occur nowhere
// else, so that they can be followed through code.
type Call struct {
	ID        string // empty if the stream has none
	Name      string
	Arguments string // a JSON object
	Signature string
	// Result is what the tool answered, in a history.
	Result string
	// Freeform says that Arguments is plain text, as for OpenAI's custom tools.
	Freeform bool
}

// ArgumentKey is the one member of every witness's arguments.
const ArgumentKey = "route"

// Text is what a witness says beside its calls.
const Text = "Hello."

// Greeting is a user's message, for a request that must have one.
const Greeting = `{"role":"user","content":"` + Text + `"}`

// Samples are the two calls from which all witnesses are made.
var Samples = [2]Call{
	{ID: "call_kx41", Name: "find_train", Arguments: `{"route":"Lisbon to Porto"}`, Result: "platform nine"},
	{ID: "call_mz72", Name: "book_ferry", Arguments: `{"route":"Oslo to Bergen"}`, Result: "cabin twelve"},
}

// Signature is a thought signature. It is base64, since SDKs decode it to SignatureBytes.
const (
	Signature      = "c2lnbmVkLXF3OQ=="
	SignatureBytes = "signed-qw9"
)

var (
	first, second = Samples[0], Samples[1]

	one  = []Call{first}
	both = []Call{first, second}
)

// head and tail are the two pieces of the arguments. The head ends in a space, which trimming would lose.
func (c Call) head() string { return c.Arguments[:strings.Index(c.Arguments, " ")+1] }
func (c Call) tail() string { return strings.TrimPrefix(c.Arguments, c.head()) }

func (c Call) withoutID() Call        { c.ID = ""; return c }
func (c Call) withoutArguments() Call { c.Arguments = "{}"; return c }
func (c Call) named(name string) Call { c.Name = name; return c }
func (c Call) signed() Call           { c.Signature = Signature; return c }

// long makes the arguments longer than bufio.Scanner's default limit on a line.
func (c Call) long() Call { return c.around(strings.Repeat("-", 66_000)) }

// around puts text between the head and the tail of the arguments.
func (c Call) around(text string) Call {
	c.Arguments = c.head() + text + c.tail()
	return c
}

// freeform makes the arguments plain text.
func (c Call) freeform() Call {
	c.Arguments, c.Freeform = Parse(c.Arguments).Get(ArgumentKey).String(), true
	return c
}

// idMember returns the id as a JSON member and a comma, or "" if there is none.
func (c Call) idMember() string {
	if c.ID == "" {
		return ""
	}
	return `"id":` + quote(c.ID) + ","
}

func quote(text string) string {
	quoted, _ := json.Marshal(text) // a string always encodes
	return string(quoted)
}

// withText puts an item for text, unless it is empty, before the others.
func withText(text, item string, others []string) []string {
	if text == "" {
		return others
	}
	return append([]string{item}, others...)
}

func list(items ...string) string { return "[" + strings.Join(items, ",") + "]" }

func each(calls []Call, write func(Call) string) (items []string) {
	for _, call := range calls {
		items = append(items, write(call))
	}
	return items
}

// wholeWitnesses returns the witnesses of a reply or a history, which write turns into one JSON value.
func wholeWitnesses(optionalIDs bool, write func(text string, calls []Call) string) []*Witness {
	witness := func(name, about, base string, calls []Call, shows ...string) *Witness {
		events := []string{write("", calls)}
		return &Witness{Name: name, About: about, Base: base, Shows: shows, Events: events, Calls: calls}
	}
	all := []*Witness{
		witness("one-call", "one call", "", one, LostCall, LostID),
		witness("two-calls", "two calls", "one-call", both, LostCall, FirstOnly, WrongIndex, LostID),
		witness("same-tool", "two calls of one tool", "two-calls", []Call{first, second.named(first.Name)}, LostCall, SameID),
		witness("no-arguments", "a call without arguments", "one-call", []Call{first.withoutArguments()}, EmptyArgs),
	}
	beside := witness(TextBeside, "text beside a call", "", one, LostCall)
	beside.Events = []string{write(Text, one)}
	if all = append(all, beside); optionalIDs {
		anonymous := []Call{first.withoutID(), second.withoutID().named(first.Name)}
		all = append(all, witness("no-ids", "two calls of one tool, without ids", "two-calls", anonymous, LostCall, SameID, LostID))
	}
	return all
}
