package finalitem

import (
	"strings"
	"testing"

	"example.com/fixtures/feed"
)

func TestRead(t *testing.T) {
	var calls []Call
	err := Read(strings.NewReader(feed.Responses), func(c Call) { calls = append(calls, c) })
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range calls {
		got = append(got, c.CallID+" "+c.Name+" "+c.Arguments)
	}
	feed.Equal(t, got, feed.ParallelWant)
}
