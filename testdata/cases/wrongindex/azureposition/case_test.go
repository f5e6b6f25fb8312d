package azureposition

import (
	"slices"
	"testing"

	"example.com/fixtures/feed"
	openai "github.com/sashabaranov/go-openai"
)

func TestCollect(t *testing.T) {
	config := openai.DefaultConfig("key")
	config.BaseURL = "http://127.0.0.1"
	config.HTTPClient = feed.Client(feed.Chat(feed.Parallel...))
	stream, err := openai.NewClientWithConfig(config).CreateChatCompletionStream(t.Context(), openai.ChatCompletionRequest{Model: "m"})
	if err != nil {
		t.Fatal(err)
	}
	calls, err := Collect(stream)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range calls {
		got = append(got, c.ID+" "+c.Function.Name+" "+c.Function.Arguments)
	}
	if !slices.Equal(got, feed.ParallelWant) {
		t.Errorf("got %q, want %q", got, feed.ParallelWant)
	}
}
