package responsesitemid

import (
	"testing"

	"example.com/fixtures/feed"
	"example.com/fixtures/feed/goopenai"
)

func TestFunctionCalls(t *testing.T) {
	items, err := FunctionCalls(goopenai.Responses(t))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range items {
		got = append(got, c.CallID+" "+c.Name+" "+c.Arguments)
	}
	feed.Equal(t, got, feed.ParallelWant)
}
