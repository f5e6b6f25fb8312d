package callbackorder

import (
	"encoding/json"
	"strings"
	"testing"

	"example.com/fixtures/feed"
)

func TestDispatcher(t *testing.T) {
	entries, want := feed.Many(40)
	var calls []Call
	d := NewDispatcher(func(c Call) { calls = append(calls, c) })
	for _, chunk := range decode[Chunk](t, feed.Chat(entries...)) {
		d.Handle(chunk)
	}
	var got []string
	for _, c := range calls {
		got = append(got, c.ID+" "+c.Name+" "+c.Arguments)
	}
	feed.Equal(t, got, want)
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
