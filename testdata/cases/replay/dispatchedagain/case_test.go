package dispatchedagain

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"example.com/fixtures/feed"
)

func TestRun(t *testing.T) {
	var ran []Call
	Run(slices.Values(decode[Event](t, feed.Responses)), func(c Call) { ran = append(ran, c) })
	var got []string
	for _, c := range ran {
		got = append(got, c.CallID+" "+c.Name+" "+c.Arguments)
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
