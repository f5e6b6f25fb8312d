package ollamaslots

import (
	"io"
	"strings"
	"testing"

	"example.com/fixtures/feed"
)

func TestChat(t *testing.T) {
	actions, err := Chat(strings.NewReader(feed.Ollama), io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range actions {
		got = append(got, c.ID+" "+c.Name+" "+c.Arguments)
	}
	feed.Equal(t, got, feed.OllamaWant)
}
