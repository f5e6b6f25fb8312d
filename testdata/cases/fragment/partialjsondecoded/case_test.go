package partialjsondecoded

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"example.com/fixtures/feed"
)

func TestToolUses(t *testing.T) {
	uses, err := ToolUses(queue(decode[Event](t, feed.Anthropic)))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range uses {
		got = append(got, c.ID+" "+c.Name+" "+fmt.Sprint(c.Input))
	}
	feed.Equal(t, got, []string{"call_aaa get_weather map[city:Paris]", "call_bbb get_time map[tz:UTC]"})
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
