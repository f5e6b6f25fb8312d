package wire_test

import (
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
			want := g.Calls()
			body := stream(g, want)
			got, err := wire.Feed(&assembler.Assembler{Strict: true}, strings.NewReader(body), nil)
			if err != nil || !slices.Equal(got, want) {
				t.Fatalf("%s, seed %d: got %+v, %v; want %+v from\n%s", name, seed, got, err, want, body)
			}
		}
	}
}

func TestQuirksInAnyMix(t *testing.T) {
	for seed := range 5000 {
		g := streamgen.New(seed)
		want, quirks := g.Calls(), g.Quirks()
		body := g.Chat(want, quirks)
		got, err := wire.Read(strings.NewReader(body))
		if err != nil || !slices.Equal(got, want) {
			t.Fatalf("seed %d, %+v: got %+v, %v; want %+v from\n%s", seed, quirks, got, err, want, body)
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
			for seed, left := 0, 3; left > 0; seed++ {
				g := streamgen.New(seed)
				want := g.Calls()
				if body := stream(g, want); len(want) > 1 && len(body) < 2500 {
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
