package ollamarandomid

import (
	"strings"
	"testing"

	"example.com/fixtures/feed"
)

func TestParse(t *testing.T) {
	chunks, err := Parse(strings.NewReader(feed.Ollama))
	if err != nil {
		t.Fatal(err)
	}
	feed.Equal(t, feed.Join(t, chunks), feed.OllamaWant)

	// Older servers send no id, and each call still needs one.
	chunks, err = Parse(strings.NewReader(strings.ReplaceAll(feed.Ollama, `"id":"call_k3v9",`, "")))
	if err != nil {
		t.Fatal(err)
	}
	if got := feed.Join(t, chunks); !strings.HasPrefix(got[0], "call_") {
		t.Errorf("got %q, want a generated id", got[0])
	}
}
