package mapliteralpatchedok

import (
	"testing"

	"example.com/fixtures/feed"
)

func TestCase(t *testing.T) {
	for _, entries := range [][]string{feed.Parallel, feed.Batched, feed.Interleaved, feed.NoIndex} {
		out, err := Collect(feed.Body(entries...))
		if err != nil {
			t.Fatal(err)
		}
		feed.Equal(t, feed.Join(t, out), feed.ParallelWant)
	}
}
