package chunkcounter

import (
	"testing"

	"example.com/fixtures/feed"
	"example.com/fixtures/feed/goopenai"
)

func TestToolCalls(t *testing.T) {
	for _, entries := range [][]string{feed.Parallel, feed.NoIndex} {
		calls, err := ToolCalls(goopenai.Stream(t, entries...))
		if err != nil {
			t.Fatal(err)
		}
		feed.Equal(t, goopenai.Lines(calls), feed.ParallelWant)
	}
}
