package replaymethod

import (
	"testing"

	"example.com/fixtures/feed"
	"example.com/fixtures/feed/goopenai"
)

func TestStep(t *testing.T) {
	calls, err := new(Agent).Step(goopenai.Stream(t, feed.Parallel...))
	if err != nil {
		t.Fatal(err)
	}
	feed.Equal(t, goopenai.Lines(calls), feed.ParallelWant)
}
