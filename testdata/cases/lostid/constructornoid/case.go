package constructornoid

import (
	"errors"

	"example.com/fixtures/cases/lostid/constructornoid/content"
	openai "github.com/sashabaranov/go-openai"
)

// Parts converts a non-streamed reply to the agent's message parts.
func Parts(resp openai.ChatCompletionResponse) ([]content.Part, error) {
	if len(resp.Choices) == 0 {
		return nil, errors.New("reply has no choices")
	}
	msg := resp.Choices[0].Message
	var parts []content.Part
	if msg.Content != "" {
		parts = append(parts, content.Part{Text: msg.Content})
	}
	for _, tc := range msg.ToolCalls {
		parts = append(parts, content.Part{ToolCall: content.NewToolCall(tc.Function.Name, tc.Function.Arguments)}) // want `lostid: the call is rebuilt without tc\.ID`
	}
	return parts, nil
}
