package drainanddelete

import (
	"encoding/json"
	"strings"
	"testing"

	"example.com/fixtures/feed"
)

func TestDispatch(t *testing.T) {
	entries, want := feed.Many(30)
	for range 10 {
		out := make(chan *Call, 30)
		Dispatch(queue(decode[Chunk](t, feed.Chat(entries...))), out)
		var calls []*Call
		for c := range out {
			calls = append(calls, c)
		}
		var got []string
		for _, c := range calls {
			got = append(got, c.ID+" "+c.Name+" "+c.Arguments)
		}
		feed.Equal(t, got, want)
	}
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
