package nonzeroguard

import (
	"testing"

	"example.com/fixtures/feed"
	openai "github.com/sashabaranov/go-openai"
)

func TestForward(t *testing.T) {
	var chunks []openai.ChatCompletionStreamResponse
	err := Forward(feed.Body(feed.Parallel...), func(c openai.ChatCompletionStreamResponse) { chunks = append(chunks, c) })
	if err != nil {
		t.Fatal(err)
	}
	feed.Equal(t, feed.Join(t, chunks), feed.ParallelWant)
}
