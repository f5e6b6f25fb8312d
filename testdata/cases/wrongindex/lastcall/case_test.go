package lastcall

import (
	"testing"

	"example.com/fixtures/feed"
	"example.com/fixtures/feed/goopenai"
)

func TestCalls(t *testing.T) {
	calls, err := Calls(goopenai.Stream(t, feed.Interleaved...))
	if err != nil {
		t.Fatal(err)
	}
	feed.Equal(t, goopenai.Lines(calls), feed.ParallelWant)
}
