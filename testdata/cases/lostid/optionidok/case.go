package optionidok

import (
	"encoding/json"

	openai "github.com/sashabaranov/go-openai"
)

type header struct{ ToolUseID string }

// ToolUse is a tool_use block.
type ToolUse struct {
	header
	Name  string
	Input json.RawMessage
}

type option func(*ToolUse)

func withID(id string) option { return func(u *ToolUse) { u.ToolUseID = id } }

func newToolUse(tc openai.ToolCall, opts ...option) ToolUse {
	u := ToolUse{Name: tc.Function.Name, Input: json.RawMessage(tc.Function.Arguments)}
	for _, opt := range opts {
		opt(&u)
	}
	return u
}

// Blocks converts an assistant message from history.
func Blocks(msg openai.ChatCompletionMessage) []ToolUse {
	var uses []ToolUse
	for _, tc := range msg.ToolCalls {
		uses = append(uses, newToolUse(tc, withID(tc.ID)))
	}
	return uses
}
