package indexlesstype

import (
	"testing"

	"example.com/fixtures/feed"
	"example.com/fixtures/feed/goopenai"
)

func TestPipe(t *testing.T) {
	var chunks []Chunk
	err := Pipe(goopenai.Stream(t, feed.Interleaved...), func(c Chunk) { chunks = append(chunks, c) })
	if err != nil {
		t.Fatal(err)
	}
	feed.Equal(t, feed.Join(t, chunks), feed.ParallelWant)
}
