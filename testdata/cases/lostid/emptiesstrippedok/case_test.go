package emptiesstrippedok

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
		var got []string
		for _, c := range out {
			got = append(got, c.ID+" "+c.Name+" "+c.Arguments)
		}
		feed.Equal(t, got, feed.ParallelWant)
	}
}
