package wire_test

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"github.com/toolcallvet/toolcallvet/assembler"
	"github.com/toolcallvet/toolcallvet/assembler/internal/streamgen"
	"github.com/toolcallvet/toolcallvet/assembler/wire"
)

// A listener is a gateway's client, which only appends what it is sent.
type listener struct {
	text        string
	reasoning   int // bytes, since blocks may interleave
	calls       map[[2]int]*assembler.Call
	begun       map[int]int // by choice
	withdrawals int
}

func (l *listener) take(e wire.Event) error {
	if l.calls == nil {
		l.calls, l.begun = map[[2]int]*assembler.Call{}, map[int]int{}
	}
	key := [2]int{e.Choice, e.Index}
	switch {
	case !utf8.ValidString(e.Text):
		return fmt.Errorf("half a character in %+v", e)
	case e.Type == wire.TextPiece && e.Choice == 0:
		l.text += e.Text
	case e.Type == wire.ReasoningPiece && e.Choice == 0:
		l.reasoning += len(e.Text)
	case e.Type == wire.TextPiece, e.Type == wire.ReasoningPiece:
	case e.Type == wire.CallBegun && e.Index == l.begun[e.Choice]:
		l.begun[e.Choice]++
		l.calls[key] = &e.Call
	case e.Type == wire.CallBegun, l.calls[key] == nil:
		return fmt.Errorf("out of turn: %+v", e)
	case e.Type == wire.ArgumentsPiece:
		l.calls[key].Arguments += e.Text
	case e.Type == wire.CallWithdrawn:
		delete(l.calls, key)
		l.withdrawals++
	}
	return nil
}

// check wants the events to add up to the reply.
func (l *listener) check(t *testing.T, reply wire.Reply, body string) {
	t.Helper()
	heard := map[assembler.Call]int{}
	for _, c := range l.calls {
		c.Signature = ""
		heard[*c]++
	}
	same := len(l.calls) == len(reply.Calls)+len(reply.BadCalls)
	for _, c := range reply.Calls {
		c.Signature = ""
		heard[c]--
		same = same && heard[c] >= 0
	}
	if !same || l.text != reply.Text || l.reasoning != len(reasoningText(reply)) {
		t.Fatalf("the events gave %+v and %+v, but the reply is %+v, from\n%s", l, heard, reply, body)
	}
}

func reasoningText(reply wire.Reply) (text string) {
	for _, r := range reply.Reasoning {
		text += r.Text
	}
	return text
}

func TestEvents(t *testing.T) {
	fragments := func(pieces ...string) (events []string) {
		events = append(events, streamgen.Chunk(`{"index":7,"id":"1","function":{"name":"f"}}`))
		for _, piece := range pieces {
			events = append(events, streamgen.Chunk(`{"index":7,"function":{"arguments":`+streamgen.Quote(piece)+`}}`))
		}
		return append(events, finish)
	}
	for name, c := range map[string]struct {
		events []string
		want   string // a bar follows what each of the events gives
	}{
		"as they come":   {fragments(`{"a"`, ":1}"), `|begun 0 1 f;{"a";|:1};||`},
		"no arguments":   {fragments(), "||begun 0 1 f;{};"},
		"snapshots":      {fragments(`{"a"`, `{"a":1}`), `|begun 0 1 f;{"a";|||:1};`},
		"a repeat":       {fragments(`{"a`, `":1}`, `{"a":1}`), `|begun 0 1 f;{"a;|":1};|||`},
		"bad as it came": {fragments(`{"a":1}`, `{"b":2}`), `|begun 0 1 f;{"a":1};|||{"b":2};`},
		"half a character": {
			[]string{delta(`{"content":"a\ud83d"}`), delta(`{"content":"\ude00\ud83d"}`), "[DONE]"}, "a;|😀;||\uFFFD;",
		},
		"a fallback": {
			[]string{toolUse(0, "x"), fallback(1), toolUse(2, "y"), messageEnd("tool_use")},
			"begun 0 x f;|withdrawn 0 x f;|begun 1 y f;||{};",
		},
		"other arguments at the end": {
			[]string{item("added", "1", ""), argumentsDelta("1", `{"a"`), item("done", "1", `{"b":2}`), completed},
			`begun 0 1 f;|{"a";|||withdrawn 0 1 f;begun 1 1 f;{"b":2};`,
		},
	} {
		var got strings.Builder
		var parts []io.Reader
		for _, event := range c.events {
			parts = append(parts, strings.NewReader(sse(event)), mark{&got})
		}
		_, err := wire.ReadReply(io.MultiReader(parts...), wire.Options{ToEOF: true, OnEvent: func(e wire.Event) error {
			if step, ok := strings.CutPrefix(string(e.Type), "call_"); ok {
				e.Text = fmt.Sprintf("%s %d %s %s", step, e.Index, e.Call.ID, e.Call.Name)
			}
			got.WriteString(e.Text + ";")
			return nil
		}})
		if err != nil || got.String() != c.want {
			t.Errorf("%s: got %s, %v; want %s", name, &got, err, c.want)
		}
	}
}

// A mark is an empty reader that shows when it is reached.
type mark struct{ log *strings.Builder }

func (m mark) Read([]byte) (int, error) {
	m.log.WriteByte('|')
	return 0, io.EOF
}

func TestCallerStops(t *testing.T) {
	enough := errors.New("enough")
	var log strings.Builder
	body := io.MultiReader(strings.NewReader(sse(delta(`{"content":"Hi"}`))), mark{&log}, strings.NewReader(complete))
	reply, err := wire.ReadReply(body, wire.Options{OnEvent: func(wire.Event) error { return enough }})
	if !errors.Is(err, enough) || reply.Text != "Hi" || reply.Calls != nil || log.Len() > 0 {
		t.Errorf("got %+v, %v after %d more reads; want the caller's error and the text", reply, err, log.Len())
	}
}

func TestReadingEndsAtTheEndMarker(t *testing.T) {
	for name, stream := range streamgen.Formats {
		if name == "gemini" || name == "partialArgs" {
			continue // it has none
		}
		g := streamgen.New(1)
		want := g.Calls()
		var log strings.Builder
		body := io.MultiReader(iotest.OneByteReader(strings.NewReader(stream(g, want))), mark{&log})
		if reply, err := wire.ReadReply(body, wire.Options{}); err != nil || !slices.Equal(reply.Calls, want) || log.Len() > 0 {
			t.Errorf("%s: got %+v, %v after %d more reads", name, reply, err, log.Len())
		}
	}
}
