package approvedcopy

import (
	"testing"

	"example.com/fixtures/feed"
	"example.com/fixtures/feed/goopenai"
	openai "github.com/sashabaranov/go-openai"
)

func TestApproved(t *testing.T) {
	reply := openai.ChatCompletionMessage{ToolCalls: []openai.ToolCall{{ID: "call_aaa", Function: openai.FunctionCall{Name: "get_time", Arguments: "{}"}}}}
	kept := Approved(reply, map[string]bool{"get_time": true})
	feed.Equal(t, goopenai.Lines(kept.ToolCalls), []string{"call_aaa get_time {}"})
}
