package checkpointrestoreok

import (
	"testing"

	"example.com/fixtures/feed"
)

func TestRead(t *testing.T) {
	var a Accumulator
	for _, entries := range [][]string{feed.Parallel, feed.Eager, feed.Repeated, feed.Blank, feed.FromOne, feed.Interleaved, feed.Batched} {
		err := a.Read(feed.Body(entries...))
		if err != nil {
			t.Fatal(err)
		}
		calls := a.snapshot()
		var got []string
		for _, c := range calls {
			got = append(got, c.ID+" "+c.Function.Name+" "+c.Function.Arguments)
		}
		feed.Equal(t, got, feed.ParallelWant)
	}
}
