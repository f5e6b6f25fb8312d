package historyliteral

import (
	"testing"

	"example.com/fixtures/cases/lostid/historyliteral/store"
	"example.com/fixtures/feed"
	"example.com/fixtures/feed/goopenai"
)

func TestMessages(t *testing.T) {
	msgs := Messages([]store.Turn{{Role: "assistant", ToolCalls: []store.ToolCall{
		{ID: "call_aaa", Name: "get_weather", Arguments: `{"city":"Paris"}`},
		{ID: "call_bbb", Name: "get_time", Arguments: `{"tz":"UTC"}`},
	}}})
	feed.Equal(t, goopenai.Lines(msgs[0].ToolCalls), feed.ParallelWant)
}
