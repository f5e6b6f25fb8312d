package relayconstant

import (
	"strings"
	"testing"

	"example.com/fixtures/feed"
)

func TestRelay(t *testing.T) {
	var out strings.Builder
	err := Relay(&out, strings.NewReader(feed.Anthropic))
	if err != nil {
		t.Fatal(err)
	}
	feed.Equal(t, feed.JoinSSE(t, out.String()), feed.ParallelWant)
}
