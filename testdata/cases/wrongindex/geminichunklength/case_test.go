package geminichunklength

import (
	"encoding/json"
	"strings"
	"testing"

	"example.com/fixtures/feed"
	openai "github.com/sashabaranov/go-openai"
)

func TestPipe(t *testing.T) {
	var out []openai.ChatCompletionStreamResponse
	Pipe(queue(decode[GenerateContentResponse](t, feed.Gemini)), func(r openai.ChatCompletionStreamResponse) { out = append(out, r) })
	feed.Equal(t, feed.Join(t, out), feed.ParallelWant)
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
