package decodedtoolrequest

import (
	"testing"

	"example.com/fixtures/feed"
	openai "github.com/sashabaranov/go-openai"
)

func TestParts(t *testing.T) {
	parts, err := Parts(openai.ChatCompletionMessage{ToolCalls: []openai.ToolCall{{ID: "call_aaa", Function: openai.FunctionCall{Name: "get_time", Arguments: "{}"}}}})
	if err != nil {
		t.Fatal(err)
	}
	feed.Equal(t, []string{parts[0].ToolRequest.Ref}, []string{"call_aaa"})
}
