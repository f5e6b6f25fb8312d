package keyedbyname

import (
	"testing"

	"example.com/fixtures/feed"
	"example.com/fixtures/feed/goopenai"
)

func TestHandoffs(t *testing.T) {
	handoffs, err := Handoffs(goopenai.Stream(t, feed.Parallel...))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range handoffs {
		got = append(got, c.CallID+" "+c.Agent+" "+c.Argument)
	}
	feed.Equal(t, got, feed.ParallelWant)
}
