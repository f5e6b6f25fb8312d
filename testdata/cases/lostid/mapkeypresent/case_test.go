package mapkeypresent

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"example.com/fixtures/feed"
)

func TestAggregate(t *testing.T) {
	var deltas []map[string]any
	for _, c := range decode[struct {
		Choices []struct{ Delta map[string]any }
	}](t, feed.Chat(feed.Blank...)) {
		deltas = append(deltas, c.Choices[0].Delta)
	}
	var got []string
	for _, c := range Aggregate(deltas) {
		got = append(got, fmt.Sprint(c["id"])+" "+c["function"].(map[string]string)["name"]+" "+c["function"].(map[string]string)["arguments"])
	}
	feed.Equal(t, got, feed.ParallelWant)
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
