package ollamaconverter

import (
	"strings"
	"testing"

	"example.com/fixtures/feed"
)

func TestTranslate(t *testing.T) {
	var chunks []Chunk
	err := Translate(strings.NewReader(feed.Ollama), func(c Chunk) { chunks = append(chunks, c) })
	if err != nil {
		t.Fatal(err)
	}
	feed.Equal(t, feed.Join(t, chunks), feed.OllamaWant)
}
