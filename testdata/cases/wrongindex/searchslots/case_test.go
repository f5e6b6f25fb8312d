package searchslots

import (
	"testing"

	"example.com/fixtures/feed"
)

func TestFold(t *testing.T) {
	for _, entries := range [][]string{feed.Eager, feed.Interleaved, feed.Blank, feed.Batched, feed.FromOne} {
		calls, err := Fold(feed.Body(entries...))
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, c := range calls {
			got = append(got, c.ID+" "+c.Function.Name+" "+c.Function.Arguments)
		}
		feed.Equal(t, got, feed.ParallelWant)
	}
}
