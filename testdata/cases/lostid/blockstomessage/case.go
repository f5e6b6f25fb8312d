package blockstomessage

import (
	"encoding/json"

	openai "github.com/sashabaranov/go-openai"
)

type Block struct {
	Type      string          `json:"type"`
	Text      string          `json:"text,omitempty"`
	ID        string          `json:"id,omitempty"`
	Name      string          `json:"name,omitempty"`
	Input     json.RawMessage `json:"input,omitempty"`
	ToolUseID string          `json:"tool_use_id,omitempty"`
}

func Assistant(blocks []Block) openai.ChatCompletionMessage {
	msg := openai.ChatCompletionMessage{Role: openai.ChatMessageRoleAssistant}
	for i := range blocks {
		switch b := &blocks[i]; b.Type {
		case "text":
			msg.Content += b.Text
		case "tool_use":
			fn := openai.FunctionCall{Name: b.Name, Arguments: string(b.Input)}
			msg.ToolCalls = append(msg.ToolCalls, openai.ToolCall{Type: openai.ToolTypeFunction, Function: fn}) // want `lostid: the call is rebuilt without blocks\[i\]\.ID`
		}
	}
	return msg
}
