package relayderef

import (
	"testing"

	"example.com/fixtures/feed"
	"example.com/fixtures/feed/goopenai"
)

func TestRelay(t *testing.T) {
	out, err := relay(goopenai.Stream(t, feed.NoIndex...))
	if err != nil {
		t.Fatal(err)
	}
	feed.Equal(t, feed.Join(t, out), feed.ParallelWant)
}
