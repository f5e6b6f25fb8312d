package pointerrebuild

import (
	"testing"

	"example.com/fixtures/feed"
	openai "github.com/sashabaranov/go-openai"
)

func TestFromReply(t *testing.T) {
	out := FromReply(openai.ChatCompletionMessage{ToolCalls: []openai.ToolCall{{ID: "call_aaa", Function: openai.FunctionCall{Name: "get_weather", Arguments: `{"city":"Paris"}`}}}})
	if out.ToolCalls[0].ID == nil {
		t.Fatal("the call has no id")
	}
	var got []string
	for _, c := range out.ToolCalls {
		got = append(got, *c.ID+" "+*c.Function.Name+" "+*c.Function.Arguments)
	}
	feed.Equal(t, got, feed.ParallelWant[:1])
}
