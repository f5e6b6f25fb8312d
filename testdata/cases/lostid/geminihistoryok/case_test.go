package geminihistoryok

import (
	"encoding/json"
	"testing"

	"example.com/fixtures/feed"
	openai "github.com/sashabaranov/go-openai"
)

func TestContents(t *testing.T) {
	var history []openai.ChatCompletionMessage
	err := json.Unmarshal([]byte(`[{"tool_calls":[`+feed.NoIndex[0]+`]},{"role":"tool","tool_call_id":"call_bbb"}]`), &history)
	if err != nil {
		t.Fatal(err)
	}
	out := Contents(history)
	call := out[0].Parts[1].FunctionCall
	feed.Equal(t, []string{call.Name, string(call.Args), out[1].Parts[0].FunctionResponse.Name}, []string{"get_time", `{"tz":"UTC"}`, "get_time"})
}
