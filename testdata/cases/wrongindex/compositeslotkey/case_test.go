package compositeslotkey

import (
	"testing"

	"example.com/fixtures/feed"
	"example.com/fixtures/feed/goopenai"
)

func TestCompletions(t *testing.T) {
	all, err := Completions(goopenai.Stream(t, feed.Parallel...))
	if err != nil {
		t.Fatal(err)
	}
	calls := all[0]
	feed.Equal(t, goopenai.Lines(calls), feed.ParallelWant)
}
