package synthesisedstreamok

import (
	"testing"

	"example.com/fixtures/feed"
	openai "github.com/sashabaranov/go-openai"
)

func TestCase(t *testing.T) {
	out, err := Play(openai.ChatCompletionMessage{ToolCalls: []openai.ToolCall{
		{ID: "call_aaa", Function: openai.FunctionCall{Name: "get_weather", Arguments: `{"city":"Paris"}`}},
		{ID: "call_bbb", Function: openai.FunctionCall{Name: "get_time", Arguments: `{"tz":"UTC"}`}},
	}})
	if err != nil {
		t.Fatal(err)
	}
	feed.Equal(t, feed.Join(t, out), feed.ParallelWant)
}
