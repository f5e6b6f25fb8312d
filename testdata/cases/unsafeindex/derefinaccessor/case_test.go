package derefinaccessor

import (
	"encoding/json"
	"strings"
	"testing"

	"example.com/fixtures/feed"
)

func TestJoin(t *testing.T) {
	calls := Join(queue(decode[Chunk](t, feed.Chat(feed.NoIndex...))))
	var got []string
	for _, c := range calls {
		got = append(got, c.ID+" "+c.Name+" "+c.Args)
	}
	feed.Equal(t, got, feed.ParallelWant)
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
