package geminicounter

import (
	"strings"
	"testing"

	"example.com/fixtures/feed"
)

func TestConvert(t *testing.T) {
	var chunks []Chunk
	err := Convert(strings.NewReader(feed.Gemini), func(c Chunk) { chunks = append(chunks, c) })
	if err != nil {
		t.Fatal(err)
	}
	feed.Equal(t, feed.Join(t, chunks), feed.ParallelWant)
}
