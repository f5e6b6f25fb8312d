package countedloop

import (
	"testing"

	"example.com/fixtures/feed"
	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
)

func TestDrain(t *testing.T) {
	client := openai.NewClient(option.WithAPIKey("key"), option.WithBaseURL("http://127.0.0.1"), option.WithHTTPClient(feed.Client(feed.Chat(feed.Parallel...))))
	_, calls, err := Drain(client.Chat.Completions.NewStreaming(t.Context(), openai.ChatCompletionNewParams{Model: "m"}))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range calls {
		got = append(got, c.ID+" "+c.Tool+" "+c.Input)
	}
	feed.Equal(t, got, feed.ParallelWant)
}
