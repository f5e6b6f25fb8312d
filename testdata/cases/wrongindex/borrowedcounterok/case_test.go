package borrowedcounterok

import (
	"encoding/json"
	"strings"
	"testing"

	"example.com/fixtures/feed"
	openai "github.com/sashabaranov/go-openai"
)

func TestChunk(t *testing.T) {
	var tr Translator
	var chunks []openai.ChatCompletionStreamResponse
	for line := range strings.Lines(feed.Ollama) {
		var reply Reply
		err := json.Unmarshal([]byte(line), &reply)
		if err != nil {
			t.Fatal(err)
		}
		chunks = append(chunks, tr.Chunk(reply))
	}
	feed.Equal(t, feed.Join(t, chunks), feed.OllamaWant)
}
