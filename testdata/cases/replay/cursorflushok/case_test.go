package cursorflushok

import (
	"strings"
	"testing"

	"example.com/fixtures/feed"
)

func TestStream(t *testing.T) {
	out := make(chan Call, 8)
	err := Stream(strings.NewReader(feed.Anthropic), out)
	if err != nil {
		t.Fatal(err)
	}
	close(out)
	var calls []Call
	for c := range out {
		calls = append(calls, c)
	}
	var got []string
	for _, c := range calls {
		got = append(got, c.ID+" "+c.Name+" "+c.Args)
	}
	feed.Equal(t, got, feed.ParallelWant)
}
