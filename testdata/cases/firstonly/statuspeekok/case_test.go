package statuspeekok

import (
	"io"
	"testing"

	"example.com/fixtures/feed"
	"example.com/fixtures/feed/goopenai"
	openai "github.com/sashabaranov/go-openai"
)

func TestForward(t *testing.T) {
	for _, entries := range [][]string{feed.Parallel, feed.Eager, feed.Repeated, feed.Blank, feed.FromOne, feed.Interleaved, feed.Batched} {
		var chunks []openai.ChatCompletionStreamResponse
		err := Forward(goopenai.Stream(t, entries...), io.Discard, func(c openai.ChatCompletionStreamResponse) { chunks = append(chunks, c) })
		if err != nil {
			t.Fatal(err)
		}
		feed.Equal(t, feed.Join(t, chunks), feed.ParallelWant)
	}
}
