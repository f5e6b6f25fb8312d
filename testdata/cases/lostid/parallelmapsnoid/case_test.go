package parallelmapsnoid

import (
	"encoding/json"
	"strings"
	"testing"

	"example.com/fixtures/feed"
	"example.com/fixtures/feed/goopenai"
)

func TestCollector(t *testing.T) {
	c := NewCollector()
	for _, chunk := range decode[Chunk](t, feed.Chat(feed.Parallel...)) {
		c.Write(chunk)
	}
	feed.Equal(t, goopenai.Lines(c.Message().ToolCalls), feed.ParallelWant)
}

func decode[T any](t *testing.T, body string) []T {
	t.Helper()
	var out []T
	for _, data := range payloads(body) {
		var v T
		if err := json.Unmarshal([]byte(data), &v); err != nil {
			t.Fatal(err)
		}
		out = append(out, v)
	}
	return out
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
