package generictable

import (
	"testing"

	"example.com/fixtures/feed"
)

func TestParse(t *testing.T) {
	calls, err := Parse(feed.Body(feed.Parallel...))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range calls {
		got = append(got, c.ID+" "+c.Name+" "+c.Args)
	}
	feed.Equal(t, got, feed.ParallelWant)
}
