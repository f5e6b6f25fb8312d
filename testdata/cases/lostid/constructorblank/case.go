package constructorblank

import (
	"encoding/json"

	openai "github.com/sashabaranov/go-openai"
)

type ToolCall struct {
	ID, Name  string
	Arguments json.RawMessage
}

func NewToolCall(id, name, arguments string) ToolCall {
	return ToolCall{ID: id, Name: name, Arguments: json.RawMessage(arguments)}
}

func Calls(resp openai.ChatCompletionResponse) []ToolCall {
	if len(resp.Choices) == 0 {
		return nil
	}
	var calls []ToolCall
	for _, tc := range resp.Choices[0].Message.ToolCalls {
		calls = append(calls, NewToolCall("", tc.Function.Name, tc.Function.Arguments)) // want `lostid: the call is rebuilt without tc\.ID`
	}
	return calls
}
