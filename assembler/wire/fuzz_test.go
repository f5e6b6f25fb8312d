package wire_test

import (
	"bytes"
	"encoding/json"
	"errors"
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

// FuzzRead covers every reader, since the bytes choose the format.
func FuzzRead(f *testing.F) {
	for _, s := range ownStreams(f) {
		f.Add(s.Body)
	}
	for _, c := range readable {
		f.Add([]byte(c.body))
	}
	for _, c := range unreadable {
		f.Add([]byte(c.body))
	}
	for _, c := range replies {
		f.Add([]byte(c.body))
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
