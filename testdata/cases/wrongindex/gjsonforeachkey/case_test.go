package gjsonforeachkey

import (
	"strings"
	"testing"

	"example.com/fixtures/feed"
)

func TestSession(t *testing.T) {
	var s Session
	for _, data := range payloads(feed.Chat(feed.Parallel...)) {
		s.OnData([]byte(data))
	}
	var got []string
	for _, c := range s.Tools() {
		got = append(got, c.ID+" "+c.Name+" "+c.Args.String())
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
