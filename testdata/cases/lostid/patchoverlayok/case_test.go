package patchoverlayok

import (
	"testing"

	"example.com/fixtures/feed"
	openai "github.com/sashabaranov/go-openai"
)

func TestCase(t *testing.T) {
	out, err := Normalise([]openai.ToolCall{
		{ID: "call_aaa", Function: openai.FunctionCall{Name: "get_weather", Arguments: `{"city":"Paris"}`}},
		{ID: "call_bbb", Function: openai.FunctionCall{Name: "get_time", Arguments: `{"tz":"UTC"}`}},
	})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, c := range out {
		got = append(got, c.ID+" "+c.Function.Name+" "+c.Function.Arguments)
	}
	feed.Equal(t, got, feed.ParallelWant)
}
