package converseblock

import (
	"encoding/json"

	openai "github.com/sashabaranov/go-openai"
)

// Message is a Converse message.
type Message struct {
	Role    string  `json:"role"`
	Content []Block `json:"content"`
}

// Block is a Converse content block.
type Block struct {
	Text    string        `json:"text,omitempty"`
	ToolUse *ToolUseBlock `json:"toolUse,omitempty"`
}

// ToolUseBlock is a call in a Converse message.
type ToolUseBlock struct {
	ToolUseId string          `json:"toolUseId"`
	Name      string          `json:"name"`
	Input     json.RawMessage `json:"input"`
}

// FromAssistant converts an assistant turn for Bedrock.
func FromAssistant(in openai.ChatCompletionMessage) Message {
	out := Message{Role: "assistant"}
	if in.Content != "" {
		out.Content = append(out.Content, Block{Text: in.Content})
	}
	for i := range in.ToolCalls {
		fn := in.ToolCalls[i].Function
		out.Content = append(out.Content, Block{
			ToolUse: &ToolUseBlock{Name: fn.Name, Input: json.RawMessage(fn.Arguments)}, // want `lostid: the call is rebuilt without in\.ToolCalls\[i\]\.ID`
		})
	}
	return out
}
