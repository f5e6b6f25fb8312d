package reflush

import (
	"strings"
	"testing"

	"example.com/fixtures/feed"
)

func TestCalls(t *testing.T) {
	events := make(chan []byte, 32)
	for line := range strings.Lines(feed.Anthropic) {
		if data, ok := strings.CutPrefix(line, "data: "); ok {
			events <- []byte(data)
		}
	}
	close(events)
	var got []string
	for c, err := range Calls(events) {
		if err != nil {
			t.Fatal(err)
		}
		got = append(got, c.ID+" "+c.Name+" "+c.Arguments)
	}
	feed.Equal(t, got, feed.ParallelWant)
}
