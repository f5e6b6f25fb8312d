package omitindex

import (
	"strings"
	"testing"

	"example.com/fixtures/feed"
)

func TestRedact(t *testing.T) {
	var out strings.Builder
	err := Redact(&out, feed.Body(feed.Parallel...), "swordfish")
	if err != nil {
		t.Fatal(err)
	}
	feed.Equal(t, feed.JoinSSE(t, out.String()), feed.ParallelWant)
}
