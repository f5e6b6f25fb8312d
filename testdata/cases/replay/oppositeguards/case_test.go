package oppositeguards

import (
	"testing"

	"example.com/fixtures/feed"
)

func TestCalls(t *testing.T) {
	for _, entries := range [][]string{feed.Eager, feed.Repeated, feed.Batched} {
		calls, err := Calls(feed.Body(entries...))
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, c := range calls {
			got = append(got, c.ID+" "+c.Name+" "+c.Arguments)
		}
		feed.Equal(t, got, feed.ParallelWant)
	}
}
