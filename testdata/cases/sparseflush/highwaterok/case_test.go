package highwaterok

import (
	"testing"

	"example.com/fixtures/feed"
)

func TestRead(t *testing.T) {
	for _, entries := range [][]string{feed.Parallel, feed.Eager, feed.Repeated, feed.Blank, feed.FromOne, feed.Interleaved, feed.Batched, feed.NoIndex} {
		calls, err := Read(feed.Body(entries...))
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, c := range calls {
			got = append(got, c.ID+" "+c.Name+" "+c.Args)
		}
		feed.Equal(t, got, feed.ParallelWant)
	}
}
