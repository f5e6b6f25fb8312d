package lengthfallback

import (
	"testing"

	"example.com/fixtures/feed"
)

func TestCalls(t *testing.T) {
	for _, entries := range [][]string{feed.Parallel, feed.NoIndex, feed.Interleaved, feed.FromOne} {
		calls, err := Calls(feed.Body(entries...))
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, c := range calls {
			got = append(got, c.ID+" "+c.Name+" "+string(c.Args))
		}
		feed.Equal(t, got, feed.ParallelWant)
	}
}
