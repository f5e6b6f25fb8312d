package rangeoveroutput

import (
	"testing"

	"example.com/fixtures/feed"
)

func TestParse(t *testing.T) {
	calls, err := Parse(feed.Body(feed.FromOne...))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range calls {
		got = append(got, c.ID+" "+c.Name+" "+c.Arguments)
	}
	feed.Equal(t, got, feed.ParallelWant)
}
