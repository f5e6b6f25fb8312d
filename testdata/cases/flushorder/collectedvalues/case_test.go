package collectedvalues

import (
	"testing"

	"example.com/fixtures/feed"
	"example.com/fixtures/feed/goopenai"
)

func TestToolCalls(t *testing.T) {
	entries, want := feed.Many(40)
	calls, err := ToolCalls(goopenai.Stream(t, entries...))
	if err != nil {
		t.Fatal(err)
	}
	feed.Equal(t, goopenai.Lines(calls), want)
}
