package keysneversorted

import (
	"strings"
	"testing"

	"example.com/fixtures/feed"
)

func TestFinish(t *testing.T) {
	entries, want := feed.Many(30)
	for range 10 {
		acc := Collector{}
		for _, data := range payloads(feed.Chat(entries...)) {
			acc.Add(data)
		}
		var got []string
		for _, c := range acc.Finish() {
			got = append(got, c.ID+" "+c.Name+" "+c.Arguments)
		}
		feed.Equal(t, got, want)
	}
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
