package gjsondonebytes

import (
	"strings"
	"testing"

	"example.com/fixtures/feed"
)

func TestTracker(t *testing.T) {
	tracker := NewTracker()
	for _, data := range payloads(feed.Responses) {
		tracker.Observe(data)
	}
	var got []string
	for _, c := range tracker.Done {
		got = append(got, c.CallID+" "+c.Name+" "+string(c.Arguments))
	}
	feed.Equal(t, got, feed.ParallelWant)
}

func payloads(body string) []string {
	var out []string
	for line := range strings.Lines(body) {
		if data := strings.TrimPrefix(strings.TrimSpace(line), "data: "); strings.HasPrefix(data, "{") {
			out = append(out, data)
		}
	}
	return out
}
