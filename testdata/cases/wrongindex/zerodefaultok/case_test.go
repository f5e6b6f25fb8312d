package zerodefaultok

import (
	"testing"

	"example.com/fixtures/feed"
)

func TestCase(t *testing.T) {
	for _, entries := range [][]string{feed.Parallel, feed.Eager, feed.Repeated, feed.Blank, feed.FromOne, feed.Interleaved, feed.Batched} {
		out, err := Collect(feed.Body(entries...))
		if err != nil {
			t.Fatal(err)
		}
		feed.Equal(t, feed.Join(t, out), feed.ParallelWant)
	}
}
