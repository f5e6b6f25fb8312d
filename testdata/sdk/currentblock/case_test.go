package currentblock

import (
	"testing"

	"example.com/fixtures/feed"
	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/option"
)

func TestToolUses(t *testing.T) {
	client := anthropic.NewClient(option.WithAPIKey("key"), option.WithBaseURL("http://127.0.0.1"), option.WithHTTPClient(feed.Client(feed.Anthropic)))
	uses, err := ToolUses(client.Messages.NewStreaming(t.Context(), anthropic.MessageNewParams{Model: "m", MaxTokens: 64}))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range uses {
		got = append(got, c.ID+" "+c.Name+" "+string(c.Input))
	}
	feed.Equal(t, got, feed.ParallelWant)
}
