package deferredresetok

import (
	"testing"

	"example.com/fixtures/feed"
)

func TestRun(t *testing.T) {
	turns, err := Run(feed.Body(feed.Parallel...), feed.Body(feed.Interleaved...))
	if err != nil {
		t.Fatal(err)
	}
	for _, calls := range [][]Call{turns[0], turns[1]} {
		var got []string
		for _, c := range calls {
			got = append(got, c.ID+" "+c.Name+" "+c.Args)
		}
		feed.Equal(t, got, feed.ParallelWant)
	}
}
