package approvedcopy

import (
	openai "github.com/sashabaranov/go-openai"
)

// Approved returns the assistant message to record, with only the calls that the policy allows.

func Approved(reply openai.ChatCompletionMessage, allowed map[string]bool) openai.ChatCompletionMessage {
	kept := openai.ChatCompletionMessage{Role: reply.Role, Content: reply.Content}
	for _, tc := range reply.ToolCalls {
		if !allowed[tc.Function.Name] {
			continue
		}
		kept.ToolCalls = append(kept.ToolCalls, openai.ToolCall{Type: tc.Type, Function: tc.Function}) // want `lostid: the call is rebuilt without tc\.ID`
	}
	return kept
}
