package normalisefirstok

import (
	"testing"

	"example.com/fixtures/feed"
	"example.com/fixtures/feed/goopenai"
)

func TestCollect(t *testing.T) {
	for _, entries := range [][]string{feed.Parallel, feed.Eager, feed.Repeated, feed.Blank, feed.FromOne, feed.Interleaved, feed.Batched, feed.NoIndex} {
		calls, err := Collect(goopenai.Stream(t, entries...))
		if err != nil {
			t.Fatal(err)
		}
		feed.Equal(t, goopenai.Lines(calls), feed.ParallelWant)
	}
}
