package piecesthenwhole

import (
	"strings"
	"testing"

	"example.com/fixtures/feed"
)

func TestCalls(t *testing.T) {
	calls, err := Calls(strings.NewReader(feed.Responses))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range calls {
		got = append(got, c.ID+" "+c.Name+" "+c.Arguments)
	}
	feed.Equal(t, got, feed.ParallelWant)
}
