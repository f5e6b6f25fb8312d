package tupleidentity

import (
	"testing"

	"example.com/fixtures/feed"
	"example.com/fixtures/feed/goopenai"
)

func TestGather(t *testing.T) {
	calls, err := Gather(goopenai.Stream(t, feed.Parallel...))
	if err != nil {
		t.Fatal(err)
	}
	feed.Equal(t, goopenai.Lines(calls), feed.ParallelWant)
}
