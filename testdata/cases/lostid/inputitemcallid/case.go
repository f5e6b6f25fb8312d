package inputitemcallid

import (
	openai "github.com/sashabaranov/go-openai"
)

type InputItem struct {
	Type      string `json:"type"`
	Role      string `json:"role,omitempty"`
	Content   string `json:"content,omitempty"`
	ID        string `json:"id,omitempty"`
	CallID    string `json:"call_id,omitempty"`
	Name      string `json:"name,omitempty"`
	Arguments string `json:"arguments,omitempty"`
	Output    string `json:"output,omitempty"`
}

func Input(history []openai.ChatCompletionMessage) []InputItem {
	var items []InputItem
	for _, m := range history {
		if m.Role == openai.ChatMessageRoleTool {
			items = append(items, InputItem{Type: "function_call_output", CallID: m.ToolCallID, Output: m.Content})
			continue
		}
		if m.Content != "" {
			items = append(items, InputItem{Type: "message", Role: m.Role, Content: m.Content})
		}
		for _, tc := range m.ToolCalls {
			item := InputItem{Type: "function_call"} // want `lostid: the call is rebuilt without tc\.ID`
			item.Name, item.Arguments = tc.Function.Name, tc.Function.Arguments
			items = append(items, item)
		}
	}
	return items
}
