package sourcenoid

import (
	"testing"

	"example.com/fixtures/feed"
	"example.com/fixtures/feed/goopenai"
)

func TestExtract(t *testing.T) {
	calls, err := Extract(`On it. <tool_call>{"name":"get_time","arguments":{"tz":"UTC"}}</tool_call>`, func() string { return "call_bbb" })
	if err != nil {
		t.Fatal(err)
	}
	feed.Equal(t, goopenai.Lines(calls), feed.ParallelWant[1:])
}
