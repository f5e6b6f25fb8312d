package relayposition

import (
	"testing"

	"example.com/fixtures/cases/wrongindex/relayposition/llm"
	"example.com/fixtures/feed"
	"example.com/fixtures/feed/goopenai"
)

func TestEvents(t *testing.T) {
	for _, entries := range [][]string{feed.Parallel, feed.NoIndex} {
		calls, err := llm.Wait(Events(goopenai.Stream(t, entries...)))
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, c := range calls {
			got = append(got, c.ID+" "+c.Name+" "+c.Arguments)
		}
		feed.Equal(t, got, feed.ParallelWant)
	}
}
