package sharedfieldindex

import (
	"encoding/json"
	"strings"
	"testing"

	"example.com/fixtures/feed"
)

func TestBridge(t *testing.T) {
	b := NewBridge()
	for _, ev := range decode[Event](t, feed.Anthropic) {
		b.Handle(ev)
	}
	feed.Equal(t, feed.Join(t, b.Queue), feed.ParallelWant)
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
