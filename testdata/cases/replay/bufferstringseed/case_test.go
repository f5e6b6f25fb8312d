package bufferstringseed

import (
	"strings"
	"testing"

	"example.com/fixtures/feed"
)

func TestFeed(t *testing.T) {
	p := NewParser()
	for _, data := range payloads(feed.Chat(feed.Eager...)) {
		p.Feed([]byte(data))
	}
	calls := p.Calls()
	var got []string
	for _, c := range calls {
		got = append(got, c.ID+" "+c.Name+" "+c.Arguments)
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
