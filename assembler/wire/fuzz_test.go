package wire_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"github.com/toolcallvet/toolcallvet/assembler"
	"github.com/toolcallvet/toolcallvet/assembler/internal/streamgen"
	"github.com/toolcallvet/toolcallvet/assembler/wire"
)

func knownBodies(t testing.TB) (bodies []string) {
	for _, s := range ownStreams(t) {
		bodies = append(bodies, string(s.Body))
	}
	for _, c := range readable {
		bodies = append(bodies, c.body)
	}
	for _, c := range unreadable {
		bodies = append(bodies, c.body)
	}
	for _, c := range replies {
		bodies = append(bodies, c.body)
	}
	return bodies
}

var shuffles = flag.Int("shuffles", 1000, "how many bodies TestShuffledEvents tries")

// A fuzzer seldom moves a whole event, which is what a faulty proxy does.
func TestShuffledEvents(t *testing.T) {
	bodies := knownBodies(t)
	for seed := range *shuffles {
		g := streamgen.New(seed)
		at := g.IntN(len(bodies) - 1)
		lines := slices.Collect(strings.Lines(bodies[at] + "\n"))
		spare := slices.Collect(strings.Lines(bodies[at] + "\n" + bodies[at+1] + "\n")) // often of the same format
		for range 1 + g.IntN(4) {
			i := g.IntN(len(lines))
			lines = slices.Replace(lines, i, i+g.IntN(2), spare[g.IntN(len(spare))])
		}
		checkAnyBody(t, []byte(strings.Join(lines, "")))
	}
}

// FuzzRead covers every reader, since the bytes choose the format.
func FuzzRead(f *testing.F) {
	for _, body := range knownBodies(f) {
		f.Add([]byte(body))
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		checkAnyBody(t, body)
		// A fuzzer cannot guess a checksum, so its bytes go inside a frame too.
		headers, payload, _ := bytes.Cut(body, []byte("{"))
		checkAnyBody(t, []byte(streamgen.Frame(string(headers), "{"+string(payload))))
		checkAnyBody(t, []byte(streamgen.EventFrame("chunk", string(body))))
	})
}

func checkAnyBody(t *testing.T, body []byte) {
	calls, err := wire.Read(bytes.NewReader(body))
	trickled, trickledErr := wire.Read(iotest.OneByteReader(bytes.NewReader(body)))
	if !slices.Equal(calls, trickled) || fmt.Sprint(err) != fmt.Sprint(trickledErr) {
		t.Fatalf("got %+v, %v; but with one byte per read %+v, %v", calls, err, trickled, trickledErr)
	}
	broken, ok := errors.AsType[*assembler.Error](err)
	if err != nil && (!ok || calls != nil || broken.Call >= len(broken.Partial)) {
		t.Fatalf("got %+v, %#v; want no calls and an Error about one of its partial calls", calls, err)
	}

	var heard listener
	reply, replyErr := wire.ReadReply(bytes.NewReader(body), wire.Options{ToEOF: true, OnEvent: heard.take})
	whole := replyErr == nil && len(reply.BadCalls) == 0
	if whole != (err == nil) || whole && !slices.Equal(reply.Calls, calls) {
		t.Fatalf("Read gave %+v, %v; but ReadReply %+v, %v", calls, err, reply, replyErr)
	}
	if replyErr == nil {
		heard.check(t, reply, string(body))
	}
	for _, c := range reply.Calls {
		object := json.Valid([]byte(c.Arguments)) && strings.HasPrefix(strings.TrimSpace(c.Arguments), "{")
		if c.Name == "" || !object && !c.Freeform || !utf8.ValidString(c.ID+" "+c.Name+" "+c.Arguments) {
			t.Fatalf("got a call that cannot be run: %+v", c)
		}
	}
	for _, item := range reply.Items {
		if !json.Valid(item) {
			t.Fatalf("got an item that is not JSON: %s", item)
		}
	}
}
