package finderbyname

import (
	"encoding/json"
	"strings"
	"testing"

	"example.com/fixtures/feed"
	"example.com/fixtures/feed/goopenai"
	openai "github.com/sashabaranov/go-openai"
)

func TestApply(t *testing.T) {
	var turn Turn
	for _, c := range decode[openai.ChatCompletionStreamResponse](t, feed.Chat(feed.Parallel...)) {
		turn.Apply(c.Choices[0].Delta)
	}
	calls := turn.Calls
	feed.Equal(t, goopenai.Lines(calls), feed.ParallelWant)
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
