package gjsonfirstpath

import (
	"slices"
	"strings"
	"testing"

	"example.com/fixtures/feed"
)

func TestAssemble(t *testing.T) {
	calls := Assemble(slices.Values(payloads(feed.Chat(feed.Batched...))))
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
