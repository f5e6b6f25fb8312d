package historyindex

import (
	"testing"

	"example.com/fixtures/feed"
	"example.com/fixtures/feed/goopenai"
)

func TestRequest(t *testing.T) {
	req := Request("m", []Entry{{Role: "assistant", Calls: []Call{
		{ID: "call_aaa", Name: "get_weather", Arguments: `{"city":"Paris"}`},
		{ID: "call_bbb", Name: "get_time", Arguments: `{"tz":"UTC"}`},
	}}}, []Tool{{ID: "7", Name: "get_time"}})
	feed.Equal(t, goopenai.Lines(req.Messages[0].ToolCalls), feed.ParallelWant)
	feed.Equal(t, []string{req.Tools[0].Function.Name}, []string{"get_time"})
}
