package blockstomessage

import (
	"testing"

	"example.com/fixtures/feed"
	"example.com/fixtures/feed/goopenai"
)

func TestAssistant(t *testing.T) {
	msg := Assistant([]Block{{Type: "tool_use", ID: "call_aaa", Name: "get_weather", Input: []byte(`{"city":"Paris"}`)}})
	feed.Equal(t, goopenai.Lines(msg.ToolCalls), feed.ParallelWant[:1])
}
