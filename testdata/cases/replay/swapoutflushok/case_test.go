package swapoutflushok

import (
	"testing"

	"example.com/fixtures/feed"
	"example.com/fixtures/feed/goopenai"
	openai "github.com/sashabaranov/go-openai"
)

func TestPump(t *testing.T) {
	for _, entries := range [][]string{feed.Parallel, feed.Eager, feed.Repeated, feed.Blank, feed.FromOne, feed.Interleaved, feed.Batched, feed.NoIndex} {
		var calls []openai.ToolCall
		err := Pump(goopenai.Stream(t, entries...), func(c openai.ToolCall) { calls = append(calls, c) })
		if err != nil {
			t.Fatal(err)
		}
		feed.Equal(t, goopenai.Lines(calls), feed.ParallelWant)
	}
}
