package eventnoid

import (
	"testing"

	"example.com/fixtures/feed"
)

func TestRun(t *testing.T) {
	events := make(chan Event, 16)
	err := Run(feed.Body(feed.Parallel...), events)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for e := range events {
		got = append(got, e.ToolCallID+" "+e.ToolName+" "+string(e.ToolInput))
	}
	feed.Equal(t, got, feed.ParallelWant)
}
