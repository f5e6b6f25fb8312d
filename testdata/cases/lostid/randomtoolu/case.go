package randomtoolu

import (
	"cmp"
	"crypto/rand"
	"encoding/json"

	openai "github.com/sashabaranov/go-openai"
)

type Block struct {
	Type  string          `json:"type"`
	ID    string          `json:"id,omitempty"`
	Name  string          `json:"name,omitempty"`
	Input json.RawMessage `json:"input,omitempty"`
	Text  string          `json:"text,omitempty"`
}

func newToolID() string { return "toolu_" + rand.Text() }

func Content(choice openai.ChatCompletionChoice) (blocks []Block, stop string) {
	stop = "end_turn"
	if text := choice.Message.Content; text != "" {
		blocks = append(blocks, Block{Type: "text", Text: text})
	}
	for _, call := range choice.Message.ToolCalls {
		stop = "tool_use"
		id := newToolID()
		blocks = append(blocks, Block{Type: "tool_use", ID: id, Name: call.Function.Name, Input: json.RawMessage(cmp.Or(call.Function.Arguments, "{}"))}) // want `lostid: a generated id takes the place of call\.ID, which is never read`
	}
	return blocks, stop
}
