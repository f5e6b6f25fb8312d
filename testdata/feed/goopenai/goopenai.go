// Package goopenai serves canned streams through a go-openai client, from memory.
package goopenai

import (
	"testing"

	"example.com/fixtures/feed"
	openai "github.com/sashabaranov/go-openai"
)

// Client answers its requests with the bodies, in order.
func Client(bodies ...string) *openai.Client {
	config := openai.DefaultConfig("key")
	config.BaseURL = "http://127.0.0.1"
	config.HTTPClient = feed.Client(bodies...)
	return openai.NewClientWithConfig(config)
}

// Stream opens a chat-completions stream of feed.Chat(entries...).
func Stream(t testing.TB, entries ...string) *openai.ChatCompletionStream {
	t.Helper()
	stream, err := Client(feed.Chat(entries...)).CreateChatCompletionStream(t.Context(), openai.ChatCompletionRequest{Model: "m"})
	if err != nil {
		t.Fatal(err)
	}
	return stream
}

// Responses opens a Responses API stream of feed.Responses.
func Responses(t testing.TB) *openai.ResponseStream {
	t.Helper()
	stream, err := Client(feed.Responses).CreateResponseStream(t.Context(), openai.CreateResponseRequest{Model: "m"})
	if err != nil {
		t.Fatal(err)
	}
	return stream
}

// Lines returns each call as "id name arguments".
func Lines(calls []openai.ToolCall) []string {
	var lines []string
	for _, c := range calls {
		lines = append(lines, c.ID+" "+c.Function.Name+" "+c.Function.Arguments)
	}
	return lines
}
