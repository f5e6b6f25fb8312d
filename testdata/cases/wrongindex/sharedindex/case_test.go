package sharedindex

import (
	"strings"
	"testing"

	"example.com/fixtures/feed"
)

func TestBuffer(t *testing.T) {
	chunks, err := Buffer(strings.NewReader(feed.Gemini))
	if err != nil {
		t.Fatal(err)
	}
	feed.Equal(t, feed.Join(t, chunks), feed.ParallelWant)
}
