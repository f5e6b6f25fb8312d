package ollamaptrhelper

import (
	"strings"
	"testing"

	"example.com/fixtures/feed"
	openai "github.com/sashabaranov/go-openai"
)

func TestProxy(t *testing.T) {
	var out []openai.ChatCompletionStreamResponse
	err := Proxy(strings.NewReader(feed.Ollama), func(c openai.ChatCompletionStreamResponse) { out = append(out, c) })
	if err != nil {
		t.Fatal(err)
	}
	feed.Equal(t, feed.Join(t, out), feed.OllamaWant)
}
