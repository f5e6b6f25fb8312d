package aliasedidsok

import (
	"encoding/json"
	"testing"

	"example.com/fixtures/feed"
	"example.com/fixtures/feed/goopenai"
	openai "github.com/sashabaranov/go-openai"
)

func TestShorten(t *testing.T) {
	var history []openai.ChatCompletionMessage
	err := json.Unmarshal([]byte(`[{"tool_calls":[`+feed.NoIndex[0]+`]},{"role":"tool","tool_call_id":"call_bbb"}]`), &history)
	if err != nil {
		t.Fatal(err)
	}
	out := Shorten(history)
	feed.Equal(t, append(goopenai.Lines(out[0].ToolCalls), out[1].ToolCallID),
		[]string{`000000001 get_weather {"city":"Paris"}`, `000000002 get_time {"tz":"UTC"}`, "000000002"})
}
