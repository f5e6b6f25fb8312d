package converseblock

import (
	"encoding/json"
	"testing"

	"example.com/fixtures/feed"
	openai "github.com/sashabaranov/go-openai"
)

func TestFromAssistant(t *testing.T) {
	var in openai.ChatCompletionMessage
	err := json.Unmarshal([]byte(`{"role":"assistant","tool_calls":[`+feed.NoIndex[0]+`]}`), &in)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range FromAssistant(in).Content {
		got = append(got, c.ToolUse.ToolUseId+" "+c.ToolUse.Name+" "+string(c.ToolUse.Input))
	}
	feed.Equal(t, got, feed.ParallelWant)
}
