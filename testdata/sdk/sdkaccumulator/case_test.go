package sdkaccumulator

import (
	"testing"

	"example.com/fixtures/feed"
	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
)

func TestGenerate(t *testing.T) {
	broken := feed.Chat(feed.Parallel[0], feed.Parallel[1], `{"index":`)
	client := openai.NewClient(option.WithAPIKey("key"), option.WithBaseURL("http://127.0.0.1"), option.WithHTTPClient(feed.Client(broken, feed.Chat(feed.Interleaved...))))
	reply, err := Generate(t.Context(), client, openai.ChatCompletionNewParams{Model: "m"}, func(Progress) {})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range reply.Choices[0].Message.ToolCalls {
		got = append(got, c.ID+" "+c.Function.Name+" "+c.Function.Arguments)
	}
	feed.Equal(t, got, feed.ParallelWant)
}
