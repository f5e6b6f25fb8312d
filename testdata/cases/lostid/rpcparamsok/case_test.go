package rpcparamsok

import (
	"encoding/json"
	"testing"

	"example.com/fixtures/feed"
	openai "github.com/sashabaranov/go-openai"
)

func TestRun(t *testing.T) {
	var source []openai.ToolCall
	err := json.Unmarshal([]byte("["+feed.NoIndex[0]+"]"), &source)
	if err != nil {
		t.Fatal(err)
	}
	r := Runner{Send: func(req Request) string { return req.Params.Name + " " + string(req.Params.Arguments) }}
	calls := r.Run(source)
	var got []string
	for _, c := range calls {
		got = append(got, c.ToolCallID+" "+c.Content)
	}
	feed.Equal(t, got, feed.ParallelWant)
}
