package stopresendsinput

import (
	"encoding/json"
	"strings"
	"testing"

	"example.com/fixtures/feed"
	openai "github.com/sashabaranov/go-openai"
)

func TestOn(t *testing.T) {
	var out []openai.ChatCompletionStreamResponse
	b := Bridge{Send: func(c openai.ChatCompletionStreamResponse) { out = append(out, c) }}
	for _, ev := range decode[Event](t, feed.Anthropic) {
		b.On(ev)
	}
	feed.Equal(t, feed.Join(t, out), feed.ParallelWant)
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
