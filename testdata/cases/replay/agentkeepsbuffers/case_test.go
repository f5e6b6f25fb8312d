package agentkeepsbuffers

import (
	"testing"

	"example.com/fixtures/feed"
	"example.com/fixtures/feed/goopenai"
)

func TestStep(t *testing.T) {
	agent := New(goopenai.Client(feed.Chat(feed.Parallel...), feed.Chat(feed.Parallel...)))
	for range 2 {
		calls, err := agent.Step(t.Context(), nil)
		if err != nil {
			t.Fatal(err)
		}
		feed.Equal(t, goopenai.Lines(calls), feed.ParallelWant)
	}
}
