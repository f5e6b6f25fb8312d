package idsetlater

import (
	"example.com/fixtures/cases/lostid/idsetlater/content"
	openai "github.com/sashabaranov/go-openai"
)

// Parts converts a non-streamed reply to the agent's message parts.
func Parts(resp openai.ChatCompletionResponse) []content.Part {
	var parts []content.Part
	for _, choice := range resp.Choices {
		if choice.Message.Content != "" {
			parts = append(parts, content.Part{Text: choice.Message.Content})
		}
		for _, tc := range choice.Message.ToolCalls {
			call := content.NewToolCall(tc.Function.Name, tc.Function.Arguments)
			call.CallID = tc.ID
			parts = append(parts, content.Part{ToolCall: call})
		}
	}
	return parts
}
