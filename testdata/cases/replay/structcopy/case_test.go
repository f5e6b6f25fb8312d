package structcopy

import (
	"io"
	"testing"

	"example.com/fixtures/feed"
	"example.com/fixtures/feed/goopenai"
)

func TestReceive(t *testing.T) {
	calls, err := Receive(goopenai.Stream(t, feed.Eager...), io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	feed.Equal(t, goopenai.Lines(calls), feed.ParallelWant)
}
