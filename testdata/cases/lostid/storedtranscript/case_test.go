package storedtranscript

import (
	"testing"

	"example.com/fixtures/feed"
	"example.com/fixtures/feed/goopenai"
)

func TestRestore(t *testing.T) {
	calls := Restore([]StoredMessage{{Role: "assistant", ToolCalls: []StoredCall{
		{"call_aaa", "get_weather", []byte(`{"city":"Paris"}`)},
		{"call_bbb", "get_time", []byte(`{"tz":"UTC"}`)},
	}}})[0].ToolCalls
	feed.Equal(t, goopenai.Lines(calls), feed.ParallelWant)
}
