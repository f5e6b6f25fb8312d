package secondpassidsok

import (
	"encoding/json"
	"testing"

	"example.com/fixtures/feed"
	openai "github.com/sashabaranov/go-openai"
)

func TestPlan(t *testing.T) {
	var msg openai.ChatCompletionMessage
	err := json.Unmarshal([]byte(`{"tool_calls":[`+feed.NoIndex[0]+`]}`), &msg)
	if err != nil {
		t.Fatal(err)
	}
	calls := Plan(msg)
	var got []string
	for _, c := range calls {
		got = append(got, c.ID+" "+c.Name+" "+c.Args)
	}
	feed.Equal(t, got, feed.ParallelWant)
}
