package tokenmeter

import (
	"io"
	"strings"
	"testing"

	"example.com/fixtures/feed"
)

func TestMeter(t *testing.T) {
	var out strings.Builder
	usage, err := Meter(&out, io.Discard, feed.Body(feed.Parallel...))
	if err != nil {
		t.Fatal(err)
	}
	if want := (Usage{Words: 6, UsedTools: true}); usage != want {
		t.Errorf("got %+v, want %+v", usage, want)
	}
	feed.Equal(t, feed.JoinSSE(t, out.String()), feed.ParallelWant)
}
