package renumberedlaterok

import (
	"strings"
	"testing"

	"example.com/fixtures/feed"
	openai "github.com/sashabaranov/go-openai"
)

func TestRelay(t *testing.T) {
	var chunks []openai.ChatCompletionStreamResponse
	err := Relay(strings.NewReader(feed.Gemini), func(c openai.ChatCompletionStreamResponse) { chunks = append(chunks, c) })
	if err != nil {
		t.Fatal(err)
	}
	feed.Equal(t, feed.Join(t, chunks), feed.ParallelWant)
}
