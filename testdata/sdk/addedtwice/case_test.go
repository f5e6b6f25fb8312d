package addedtwice

import (
	"testing"

	"example.com/fixtures/feed"
	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
)

func TestComplete(t *testing.T) {
	client := openai.NewClient(option.WithAPIKey("key"), option.WithBaseURL("http://127.0.0.1"), option.WithHTTPClient(feed.Client(feed.Chat(feed.Parallel...))))
	msg, err := Complete(t.Context(), client, openai.ChatCompletionNewParams{Model: "m"}, nil)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range msg.ToolCalls {
		got = append(got, c.ID+" "+c.Function.Name+" "+c.Function.Arguments)
	}
	feed.Equal(t, got, feed.ParallelWant)
}
