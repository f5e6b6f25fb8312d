package wire_test

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/toolcallvet/toolcallvet/assembler"
	"github.com/toolcallvet/toolcallvet/assembler/internal/corpus"
	"github.com/toolcallvet/toolcallvet/assembler/internal/streamgen"
	"github.com/toolcallvet/toolcallvet/assembler/wire"
)

func TestLegalStreamsNeedNoRepair(t *testing.T) {
	for name, stream := range streamgen.Formats {
		for seed := range 200 {
			g := streamgen.New(seed)
			g.Reasoning, g.Text = g.Words(g.IntN(9)), g.Words(g.IntN(9))
			want := g.Calls()
			body := stream(g, want)
			var heard listener
			got, err := wire.ReadReply(strings.NewReader(body), wire.Options{Strict: true, OnEvent: heard.take})
			prose := got.Text == g.Text && reasoningText(got) == g.Reasoning
			if err != nil || !slices.Equal(got.Calls, want) || !prose || got.Finish != wire.FinishCalls {
				t.Fatalf("%s, seed %d: got %+v, %v; want %+v from\n%s", name, seed, got, err, want, body)
			}
			if heard.check(t, got, body); heard.withdrawals > 0 {
				t.Fatalf("%s, seed %d: a call was withdrawn from\n%s", name, seed, body)
			}
		}
	}
}

func TestQuirksInAnyMix(t *testing.T) {
	for seed := range 5000 {
		g := streamgen.New(seed)
		want, quirks := g.Calls(), g.Quirks()
		body := g.Chat(want, quirks)
		var heard listener
		got, err := wire.ReadReply(strings.NewReader(body), wire.Options{OnEvent: heard.take})
		if err != nil || !slices.Equal(got.Calls, want) {
			t.Fatalf("seed %d, %+v: got %+v, %v; want %+v from\n%s", seed, quirks, got, err, want, body)
		}
		if heard.check(t, got, body); heard.withdrawals > 0 && quirks.Name != "pieces" {
			t.Fatalf("seed %d, %+v: a call was withdrawn from\n%s", seed, quirks, body)
		}
	}
}

func TestAnyChangedBitFailsAFrame(t *testing.T) {
	for seed := range 300 {
		g := streamgen.New(seed)
		body := []byte(streamgen.Formats["invokeFrames"](g, g.Calls()))
		at := g.IntN(len(body))
		body[at] ^= 1 << g.IntN(8)
		if got, err := wire.Read(bytes.NewReader(body)); !errors.Is(err, wire.ErrMalformed) {
			t.Fatalf("seed %d, byte %d: got %+v, %v; want a malformed body", seed, at, got, err)
		}
	}
}

func TestCutAtAnyByte(t *testing.T) {
	for _, s := range ownStreams(t) {
		if s.Class != corpus.Deviant && s.Class != corpus.Broken {
			t.Run(s.Name, func(t *testing.T) { checkEveryCut(t, string(s.Body), s.Want.Calls, 1) })
		}
	}
	for name, stream := range streamgen.Formats {
		t.Run(name, func(t *testing.T) {
			// The cost is quadratic, so take the first few short streams.
			for seed, left := 0, 2; left > 0; seed++ {
				g := streamgen.New(seed)
				want := g.Calls()
				if body := stream(g, want); len(want) > 1 && len(body) < 3000 {
					checkEveryCut(t, body, want, 1)
					left--
				}
			}
		})
	}
}

// checkEveryCut wants from each prefix of body all the calls or a truncation.
// Until one event is whole, the body may also pass for something else.
func checkEveryCut(t *testing.T, body string, want []assembler.Call, stride int) {
	t.Helper()
	for n := 0; n < len(body); n += stride {
		events := 0
		got, err := wire.Feed(new(assembler.Assembler), strings.NewReader(body[:n]), func([]byte) { events++ })
		switch {
		case err == nil && slices.Equal(got, want):
		case got == nil && errors.Is(err, assembler.ErrTruncated):
		case got == nil && errors.Is(err, wire.ErrMalformed) && events == 0:
		default:
			t.Fatalf("got %+v, %v; want %+v or a truncation from\n%s", got, err, want, body[:n])
		}
	}
}
