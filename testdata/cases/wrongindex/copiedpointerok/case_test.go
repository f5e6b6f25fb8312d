package copiedpointerok

import (
	"strings"
	"testing"

	"example.com/fixtures/feed"
	openai "github.com/sashabaranov/go-openai"
)

func TestRelay(t *testing.T) {
	deltas, err := Relay(strings.NewReader(feed.Anthropic))
	if err != nil {
		t.Fatal(err)
	}
	var resp openai.ChatCompletionStreamResponse
	for _, d := range deltas {
		resp.Choices = append(resp.Choices, openai.ChatCompletionStreamChoice{Delta: d})
	}
	feed.Equal(t, feed.Join(t, []any{resp}), feed.ParallelWant)
}
