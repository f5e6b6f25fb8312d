package nilindex

import (
	"testing"

	"example.com/fixtures/feed"
	"example.com/fixtures/feed/goopenai"
)

func TestMessage(t *testing.T) {
	msg, err := Message(goopenai.Stream(t, feed.NoIndex...))
	if err != nil {
		t.Fatal(err)
	}
	feed.Equal(t, goopenai.Lines(msg.ToolCalls), feed.ParallelWant)
}
