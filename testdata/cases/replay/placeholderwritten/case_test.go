package placeholderwritten

import (
	"strings"
	"testing"

	"example.com/fixtures/feed"
)

func TestParser(t *testing.T) {
	var uses []ToolUse
	p := Parser{OnToolUse: func(u ToolUse) { uses = append(uses, u) }}
	for _, data := range payloads(feed.Anthropic) {
		err := p.Feed([]byte(data))
		if err != nil {
			t.Fatal(err)
		}
	}
	var got []string
	for _, c := range uses {
		got = append(got, c.ID+" "+c.Name+" "+c.Input)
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
