package drainedturns

import (
	"slices"
	"testing"

	"example.com/fixtures/feed"
	"example.com/fixtures/feed/goopenai"
	openai "github.com/sashabaranov/go-openai"
)

func TestConverse(t *testing.T) {
	client := goopenai.Client(feed.Chat(feed.Eager...), feed.Chat(feed.NoIndex...), feed.Answer)
	var ran []openai.ToolCall
	err := Converse(t.Context(), client, nil, func(c openai.ToolCall) string {
		ran = append(ran, c)
		return "ok"
	})
	if err != nil {
		t.Fatal(err)
	}
	feed.Equal(t, goopenai.Lines(ran), slices.Repeat(feed.ParallelWant, 2))
}
