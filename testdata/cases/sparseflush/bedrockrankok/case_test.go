package bedrockrankok

import (
	"strings"
	"testing"

	"example.com/fixtures/feed"
)

func TestRead(t *testing.T) {
	calls, err := Read(strings.NewReader(feed.Bedrock))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range calls {
		got = append(got, c.ToolUseId+" "+c.Name+" "+c.Input)
	}
	feed.Equal(t, got, feed.ParallelWant)
}
