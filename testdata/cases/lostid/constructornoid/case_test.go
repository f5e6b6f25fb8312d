package constructornoid

import (
	"encoding/json"
	"testing"

	"example.com/fixtures/feed"
	openai "github.com/sashabaranov/go-openai"
)

func TestParts(t *testing.T) {
	var resp openai.ChatCompletionResponse
	err := json.Unmarshal([]byte(`{"choices":[{"message":{"tool_calls":[`+feed.NoIndex[0]+`]}}]}`), &resp)
	if err != nil {
		t.Fatal(err)
	}
	parts, err := Parts(resp)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range parts {
		got = append(got, c.ToolCall.CallID+" "+c.ToolCall.Name+" "+c.ToolCall.Arguments)
	}
	feed.Equal(t, got, feed.ParallelWant)
}
