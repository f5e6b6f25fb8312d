package randomtoolu

import (
	"testing"

	"example.com/fixtures/feed"
	openai "github.com/sashabaranov/go-openai"
)

func TestContent(t *testing.T) {
	var choice openai.ChatCompletionChoice
	choice.Message.ToolCalls = []openai.ToolCall{{ID: "call_aaa", Function: openai.FunctionCall{Name: "get_time"}}}
	blocks, _ := Content(choice)
	feed.Equal(t, []string{blocks[0].ID}, []string{"call_aaa"})
}
