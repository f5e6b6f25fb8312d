package constantslot

import (
	"strings"
	"testing"

	"example.com/fixtures/feed"
)

func TestToolUses(t *testing.T) {
	uses, err := ToolUses(strings.NewReader(feed.Anthropic))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range uses {
		got = append(got, c.ID+" "+c.Name+" "+c.Input)
	}
	feed.Equal(t, got, feed.ParallelWant)
}
