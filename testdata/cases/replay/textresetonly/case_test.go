package textresetonly

import (
	"slices"
	"testing"

	"example.com/fixtures/feed"
	"example.com/fixtures/feed/goopenai"
	openai "github.com/sashabaranov/go-openai"
)

func TestRun(t *testing.T) {
	cfg := openai.DefaultConfig("test")
	cfg.HTTPClient = feed.Client(feed.Chat(feed.Parallel...), feed.Chat(feed.Parallel...), feed.Answer)
	var calls []openai.ToolCall
	_, err := Run(t.Context(), openai.NewClientWithConfig(cfg), openai.ChatCompletionRequest{Model: "m"}, func(tc openai.ToolCall) string {
		calls = append(calls, tc)
		return "ok"
	})
	if err != nil {
		t.Fatal(err)
	}
	feed.Equal(t, goopenai.Lines(calls), slices.Concat(feed.ParallelWant, feed.ParallelWant))
}
