package startinputfallbackok

import (
	"strings"
	"testing"

	"example.com/fixtures/feed"
)

func TestDecode(t *testing.T) {
	var calls []Call
	err := Decode(strings.NewReader(feed.Anthropic), func(c Call) { calls = append(calls, c) })
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range calls {
		got = append(got, c.ID+" "+c.Name+" "+c.Args)
	}
	feed.Equal(t, got, feed.ParallelWant)
}
