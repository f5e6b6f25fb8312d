package headandtailok

import (
	"testing"

	"example.com/fixtures/feed"
	"example.com/fixtures/feed/goopenai"
)

func TestCase(t *testing.T) {
	for _, entries := range [][]string{feed.Parallel, feed.Blank, feed.FromOne, feed.Batched, feed.NoIndex} {
		out, err := Collect(goopenai.Stream(t, entries...))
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
