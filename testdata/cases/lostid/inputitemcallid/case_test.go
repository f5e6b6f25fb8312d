package inputitemcallid

import (
	"testing"

	"example.com/fixtures/feed"
	openai "github.com/sashabaranov/go-openai"
)

func TestInput(t *testing.T) {
	items := Input([]openai.ChatCompletionMessage{{Role: "assistant", ToolCalls: []openai.ToolCall{{ID: "call_aaa", Function: openai.FunctionCall{Name: "get_weather", Arguments: `{"city":"Paris"}`}}}}})
	var got []string
	for _, c := range items {
		got = append(got, c.CallID+" "+c.Name+" "+c.Arguments)
	}
	feed.Equal(t, got, feed.ParallelWant[:1])
}
