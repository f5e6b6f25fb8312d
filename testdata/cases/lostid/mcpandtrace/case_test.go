package mcpandtrace

import (
	"context"
	"encoding/json"
	"testing"

	"example.com/fixtures/feed"
	openai "github.com/sashabaranov/go-openai"
)

func TestRun(t *testing.T) {
	var msg openai.ChatCompletionMessage
	err := json.Unmarshal([]byte(`{"role":"assistant","tool_calls":[`+feed.NoIndex[0]+`]}`), &msg)
	if err != nil {
		t.Fatal(err)
	}
	b := Bridge{Call: func(_ context.Context, p CallToolParams) (string, error) {
		return p.Name + " " + string(p.Arguments), nil
	}}
	var got []string
	for _, result := range b.Run(t.Context(), msg) {
		got = append(got, result.ToolCallID+" "+result.Content)
	}
	feed.Equal(t, got, feed.ParallelWant)
}
