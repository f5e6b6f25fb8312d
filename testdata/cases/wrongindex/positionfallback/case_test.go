package positionfallback

import (
	"testing"

	"example.com/fixtures/feed"
	"example.com/fixtures/feed/goopenai"
)

func TestCollect(t *testing.T) {
	for _, entries := range [][]string{feed.Parallel, feed.NoIndex, feed.Interleaved, feed.FromOne} {
		calls, err := Collect(goopenai.Stream(t, entries...))
		if err != nil {
			t.Fatal(err)
		}
		feed.Equal(t, goopenai.Lines(calls), feed.ParallelWant)
	}
}
