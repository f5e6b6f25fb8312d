package onenvelope

import (
	"testing"

	"example.com/fixtures/cases/wrongindex/onenvelope/bus"
	"example.com/fixtures/feed"
)

func TestPublish(t *testing.T) {
	events := make(chan bus.Event, 16)
	err := Publish(feed.Body(feed.Eager...), events)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range bus.Settle(events) {
		got = append(got, c.ToolCallID+" "+c.Call.Name+" "+c.Call.Arguments)
	}
	feed.Equal(t, got, feed.ParallelWant)
}
