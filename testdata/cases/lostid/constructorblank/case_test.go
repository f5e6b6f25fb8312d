package constructorblank

import (
	"testing"

	"example.com/fixtures/feed"
	openai "github.com/sashabaranov/go-openai"
)

func TestCalls(t *testing.T) {
	msg := openai.ChatCompletionMessage{ToolCalls: []openai.ToolCall{{ID: "call_aaa", Function: openai.FunctionCall{Name: "get_weather", Arguments: `{"city":"Paris"}`}}}}
	calls := Calls(openai.ChatCompletionResponse{Choices: []openai.ChatCompletionChoice{{Message: msg}}})
	var got []string
	for _, c := range calls {
		got = append(got, c.ID+" "+c.Name+" "+string(c.Arguments))
	}
	feed.Equal(t, got, feed.ParallelWant[:1])
}
