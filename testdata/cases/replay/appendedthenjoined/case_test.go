package appendedthenjoined

import (
	"testing"

	"example.com/fixtures/feed"
	"example.com/fixtures/feed/goopenai"
)

func TestReply(t *testing.T) {
	msg, err := Reply(goopenai.Stream(t, feed.Eager...))
	if err != nil {
		t.Fatal(err)
	}
	feed.Equal(t, goopenai.Lines(msg.ToolCalls), feed.ParallelWant)
}
