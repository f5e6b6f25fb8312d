package staleturn

import (
	"slices"
	"testing"

	"example.com/fixtures/feed"
	"example.com/fixtures/feed/goopenai"
	openai "github.com/sashabaranov/go-openai"
)

func TestConverse(t *testing.T) {
	client := goopenai.Client(feed.Chat(feed.Parallel...), feed.Chat(feed.Parallel...), feed.Answer)
	var ran []openai.ToolCall
	_, err := Converse(t.Context(), client, nil, func(c openai.ToolCall) string {
		ran = append(ran, c)
		return "ok"
	})
	feed.Equal(t, goopenai.Lines(ran), slices.Repeat(feed.ParallelWant, 2))
	if err != nil {
		t.Fatal(err)
	}
}
