package pointerrebuild

import (
	openai "github.com/sashabaranov/go-openai"
)

type FunctionCall struct {
	Name      *string `json:"name"`
	Arguments *string `json:"arguments"`
}

type ToolCall struct {
	ID       *string       `json:"id"`
	Type     *string       `json:"type"`
	Function *FunctionCall `json:"function"`
}

type AssistantMessage struct {
	Content   *string     `json:"content"`
	ToolCalls []*ToolCall `json:"tool_calls"`
}

func ptr[T any](v T) *T { return &v }

func FromReply(m openai.ChatCompletionMessage) *AssistantMessage {
	out := &AssistantMessage{Content: ptr(m.Content)}
	for _, tc := range m.ToolCalls {
		out.ToolCalls = append(out.ToolCalls, &ToolCall{ // want `lostid: the call is rebuilt without tc\.ID`
			Type:     ptr("function"),
			Function: &FunctionCall{Name: ptr(tc.Function.Name), Arguments: ptr(tc.Function.Arguments)},
		})
	}
	return out
}
