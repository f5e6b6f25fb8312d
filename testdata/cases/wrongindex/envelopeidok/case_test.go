package envelopeidok

import (
	"maps"
	"slices"
	"testing"

	"example.com/fixtures/feed"
	"example.com/fixtures/feed/goopenai"
)

func TestEvents(t *testing.T) {
	for _, entries := range [][]string{feed.Parallel, feed.Eager, feed.Repeated, feed.Blank, feed.FromOne, feed.Interleaved, feed.Batched, feed.NoIndex} {
		out := make(chan Event, 16)
		err := Events(goopenai.Stream(t, entries...), out)
		if err != nil {
			t.Fatal(err)
		}
		text := map[int]string{}
		for ev := range out {
			if text[ev.Slot] == "" {
				text[ev.Slot] = ev.CallID + " " + ev.ToolCall.Name + " "
			}
			text[ev.Slot] += ev.ToolCall.Arguments
		}
		feed.Equal(t, slices.Sorted(maps.Values(text)), feed.ParallelWant)
	}
}
