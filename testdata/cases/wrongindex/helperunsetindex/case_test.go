package helperunsetindex

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"example.com/fixtures/feed"
)

func TestAdapt(t *testing.T) {
	out := slices.Collect(Adapt(queue(decode[Chunk](t, feed.Chat(feed.Parallel...)))))
	feed.Equal(t, feed.Join(t, out), feed.ParallelWant)
}

func queue[T any](items []T) <-chan T {
	ch := make(chan T, len(items))
	for _, item := range items {
		ch <- item
	}
	close(ch)
	return ch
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
