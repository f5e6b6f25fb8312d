package wire_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/toolcallvet/toolcallvet/assembler"
	"github.com/toolcallvet/toolcallvet/assembler/internal/streamgen"
	"github.com/toolcallvet/toolcallvet/assembler/wire"
)

// One byte per read would never finish if a long line were searched again and again.
func TestEventOfMegabytes(t *testing.T) {
	want := `{"text":"` + strings.Repeat(`line\n`, 1<<19) + `"}`
	body := sse(streamgen.Chunk(`{"index":0,"function":{"name":"f","arguments":`+streamgen.Quote(want)+`}}`), finish)
	got, err := wire.Read(iotest.OneByteReader(strings.NewReader(body)))
	if err != nil || len(got) != 1 || got[0].Arguments != want {
		t.Errorf("got %d calls, %v; want the call as sent", len(got), err)
	}
}

// An endless reader repeats its text for ever.
type endless struct {
	text string
	at   int
}

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p, e.text[e.at:])
	e.at = (e.at + n) % len(e.text)
	return n, nil
}

func TestLimitsStopEndlessBodies(t *testing.T) {
	text := strings.Repeat("x", 1<<16)
	for _, c := range []struct{ start, repeat, want string }{
		{`data: {"a":"`, text, "an event is longer than 64 MiB"},
		{"[\n", `"` + text + "\",\n", "an event is longer than 64 MiB"},
		{"", "[\n", "an event nests more than 1000 deep"},
		{"", "[" + strings.Repeat("0,", wire.MaxEventValues) + "0]\n", "an event holds more than 1048576 values"},
		{"", `{"message":{"tool_calls":[{"function":{"name":"f"}}]},"done":false}` + "\n", "more than 10000 calls"},
		{"", sse(streamgen.Chunk(`{"index":0,"function":{"arguments":"` + text + `"}}`)), "the calls hold more than 64 MiB"},
		{"", sse(delta(`{"content":"` + text + `"}`)), "more than 64 MiB beside its calls"},
		{"", sse(`{"type":"content_block_start","index":0}`), "more than 64 MiB beside its calls"},
		{streamgen.Prelude(wire.MaxEventBytes+1, 0), text, "an event is longer than 64 MiB"},
		{
			"",
			partialArgs(`{"jsonPath":"$` + strings.Repeat(".a", assembler.MaxDepth+1) + `"}`),
			"the arguments nest more than 1000 deep",
		},
	} {
		_, err := wire.Read(io.MultiReader(strings.NewReader(c.start), &endless{text: c.repeat}))
		if !errors.Is(err, assembler.ErrLimit) || !strings.HasSuffix(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestPartialArgsCountAgainstTheLimit(t *testing.T) {
	entries := make([]string, 1000)
	for i := range entries {
		entries[i] = fmt.Sprintf(`{"jsonPath":"$.a%d%s"}`, i, strings.Repeat(".b", 500))
	}
	if _, err := wire.Read(strings.NewReader(partialArgs(entries...))); !errors.Is(err, assembler.ErrLimit) {
		t.Errorf("got %v, want a limit", err)
	}
}
