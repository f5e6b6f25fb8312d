package summarythroughpush

import (
	"testing"

	"example.com/fixtures/feed"
	"example.com/fixtures/feed/goopenai"
)

func TestRecord(t *testing.T) {
	calls, err := new(Recorder).Record(goopenai.Stream(t, feed.Parallel...))
	if err != nil {
		t.Fatal(err)
	}
	feed.Equal(t, goopenai.Lines(calls), feed.ParallelWant)
}
