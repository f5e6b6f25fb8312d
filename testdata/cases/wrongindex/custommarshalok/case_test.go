package custommarshalok

import (
	"strings"
	"testing"

	"example.com/fixtures/feed"
	"example.com/fixtures/feed/goopenai"
)

func TestRelay(t *testing.T) {
	for _, entries := range [][]string{feed.Parallel, feed.Eager, feed.Repeated, feed.Blank, feed.FromOne, feed.Interleaved, feed.Batched, feed.NoIndex} {
		var out strings.Builder
		err := Relay(&out, goopenai.Stream(t, entries...))
		if err != nil {
			t.Fatal(err)
		}
		feed.Equal(t, feed.JoinSSE(t, out.String()), feed.ParallelWant)
	}
}
