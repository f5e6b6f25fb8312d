package argsoverwritten

import (
	"testing"

	"example.com/fixtures/feed"
)

func TestIntents(t *testing.T) {
	intents, err := Intents(feed.Body(feed.Parallel...))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range intents {
		got = append(got, c.ID+" "+c.Name+" "+c.Arguments)
	}
	feed.Equal(t, got, feed.ParallelWant)
}
