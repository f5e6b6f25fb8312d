package streamedsetok

import (
	"maps"
	"slices"
	"testing"

	"example.com/fixtures/feed"
)

func TestParts(t *testing.T) {
	parts := make(chan Part)
	go Parts(feed.Responses, parts)
	text := map[string]string{}
	for p := range parts {
		if p.Name != "" {
			text[p.CallID] = p.CallID + " " + p.Name + " "
		}
		text[p.CallID] += p.ArgumentsDelta
	}
	feed.Equal(t, slices.Sorted(maps.Values(text)), feed.ParallelWant)
}
