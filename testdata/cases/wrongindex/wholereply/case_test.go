package wholereply

import (
	"strings"
	"testing"

	"example.com/fixtures/feed"
)

func TestAsStream(t *testing.T) {
	var out strings.Builder
	err := AsStream(&out, strings.NewReader(`{"choices":[{"message":{"tool_calls":[`+feed.NoIndex[0]+`]}}]}`))
	if err != nil {
		t.Fatal(err)
	}
	feed.Equal(t, feed.JoinSSE(t, out.String()), feed.ParallelWant)
}
