package heldtillfinishok

import (
	"strings"
	"testing"

	"example.com/fixtures/feed"
)

func TestCase(t *testing.T) {
	out, err := Relay(strings.NewReader(feed.Ollama))
	if err != nil {
		t.Fatal(err)
	}
	feed.Equal(t, feed.Join(t, out), feed.OllamaWant)
}
