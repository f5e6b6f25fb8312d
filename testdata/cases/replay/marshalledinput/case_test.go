package marshalledinput

import (
	"strings"
	"testing"

	"example.com/fixtures/feed"
)

func TestToolUses(t *testing.T) {
	calls, err := ToolUses(strings.NewReader(feed.Anthropic))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range calls {
		got = append(got, c.ID+" "+c.Name+" "+c.Arguments)
	}
	feed.Equal(t, got, feed.ParallelWant)
}
