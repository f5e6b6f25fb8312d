package historyliteral

import (
	"example.com/fixtures/cases/lostid/historyliteral/store"
	openai "github.com/sashabaranov/go-openai"
)

// Messages renders a saved conversation for the next request.
func Messages(turns []store.Turn) []openai.ChatCompletionMessage {
	msgs := make([]openai.ChatCompletionMessage, 0, len(turns))
	for _, turn := range turns {
		msg := openai.ChatCompletionMessage{
			Role:       turn.Role,
			Content:    turn.Text,
			ToolCallID: turn.ReplyTo,
		}
		for _, call := range turn.ToolCalls {
			msg.ToolCalls = append(msg.ToolCalls, openai.ToolCall{ // want `lostid: the call is rebuilt without call\.ID`
				Type: openai.ToolTypeFunction,
				Function: openai.FunctionCall{
					Name:      call.Name,
					Arguments: call.Arguments,
				},
			})
		}
		msgs = append(msgs, msg)
	}
	return msgs
}
