package normalisedagain

import (
	"testing"

	"example.com/fixtures/feed"
	"example.com/fixtures/feed/goopenai"
)

func TestComplete(t *testing.T) {
	calls, err := Complete(goopenai.Stream(t, feed.Parallel...))
	if err != nil {
		t.Fatal(err)
	}
	feed.Equal(t, goopenai.Lines(calls), feed.ParallelWant)
}
