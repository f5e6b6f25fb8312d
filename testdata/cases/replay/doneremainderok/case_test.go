package doneremainderok

import (
	"encoding/json"
	"testing"

	"example.com/fixtures/feed"
	"example.com/fixtures/feed/goopenai"
	openai "github.com/sashabaranov/go-openai"
)

func TestRelay(t *testing.T) {
	var entries []string
	err := Relay(goopenai.Responses(t), func(tc openai.ToolCall) {
		data, _ := json.Marshal(tc)
		entries = append(entries, string(data))
	})
	if err != nil {
		t.Fatal(err)
	}
	feed.Equal(t, feed.JoinSSE(t, feed.Chat(entries...)), feed.ParallelWant)
}
