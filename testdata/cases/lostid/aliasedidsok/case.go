package aliasedidsok

import (
	"fmt"
	"slices"

	openai "github.com/sashabaranov/go-openai"
)

// Shorten rewrites a history for a server that wants nine-character ids.
func Shorten(history []openai.ChatCompletionMessage) []openai.ChatCompletionMessage {
	alias := map[string]string{}
	n := 0
	out := slices.Clone(history)
	for m, msg := range history {
		out[m].ToolCalls = nil
		for i, tc := range msg.ToolCalls {
			n++
			short := fmt.Sprintf("%09d", n)
			out[m].ToolCalls = append(out[m].ToolCalls, openai.ToolCall{
				Index:    &i,
				ID:       short,
				Type:     openai.ToolTypeFunction,
				Function: openai.FunctionCall{Name: tc.Function.Name, Arguments: tc.Function.Arguments},
			})
			alias[tc.ID] = short
		}
		out[m].ToolCallID = alias[msg.ToolCallID]
	}
	return out
}
