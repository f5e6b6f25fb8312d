package optionidok

import (
	"encoding/json"
	"testing"

	"example.com/fixtures/feed"
	openai "github.com/sashabaranov/go-openai"
)

func TestBlocks(t *testing.T) {
	var msg openai.ChatCompletionMessage
	err := json.Unmarshal([]byte(`{"tool_calls":[`+feed.NoIndex[0]+`]}`), &msg)
	if err != nil {
		t.Fatal(err)
	}
	calls := Blocks(msg)
	var got []string
	for _, c := range calls {
		got = append(got, c.ToolUseID+" "+c.Name+" "+string(c.Input))
	}
	feed.Equal(t, got, feed.ParallelWant)
}
