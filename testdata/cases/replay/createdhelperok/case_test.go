package createdhelperok

import (
	"testing"

	"example.com/fixtures/feed"
	"example.com/fixtures/feed/goopenai"
)

func TestDrain(t *testing.T) {
	for _, entries := range [][]string{feed.Parallel, feed.Eager, feed.Repeated, feed.Blank, feed.FromOne, feed.Interleaved, feed.Batched, feed.NoIndex} {
		var b Buffer
		err := b.Drain(goopenai.Stream(t, entries...))
		if err != nil {
			t.Fatal(err)
		}
		calls := b.Calls
		var got []string
		for _, c := range calls {
			got = append(got, c.ID+" "+c.Function.Name+" "+c.Function.Arguments)
		}
		feed.Equal(t, got, feed.ParallelWant)
	}
}
