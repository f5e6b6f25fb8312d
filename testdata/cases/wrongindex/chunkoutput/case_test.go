package chunkoutput

import (
	"testing"

	"example.com/fixtures/cases/wrongindex/chunkoutput/schema"
	"example.com/fixtures/feed"
	"example.com/fixtures/feed/goopenai"
)

func TestForward(t *testing.T) {
	var chunks []schema.Chunk
	err := Forward(goopenai.Stream(t, feed.Interleaved...), func(c schema.Chunk) { chunks = append(chunks, c) })
	if err != nil {
		t.Fatal(err)
	}
	feed.Equal(t, feed.Join(t, chunks), feed.ParallelWant)
}
