package spreadintomessage

import (
	"testing"

	"example.com/fixtures/feed"
	"example.com/fixtures/feed/goopenai"
)

func TestAnswer(t *testing.T) {
	messages, err := Answer(goopenai.Stream(t, feed.Parallel...), func(string, string) string { return "ok" })
	if err != nil {
		t.Fatal(err)
	}
	feed.Equal(t, goopenai.Lines(messages[0].ToolCalls), feed.ParallelWant)
}
