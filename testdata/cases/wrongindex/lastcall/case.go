package lastcall

import (
	"fmt"
	"io"

	openai "github.com/sashabaranov/go-openai"
)

// Calls returns the tool calls of a streamed reply.
func Calls(stream *openai.ChatCompletionStream) ([]openai.ToolCall, error) {
	var calls []openai.ToolCall
	for {
		resp, err := stream.Recv()
		if err == io.EOF {
			break
		} else if err != nil {
			return nil, fmt.Errorf("receive: %w", err)
		}
		for _, choice := range resp.Choices {
			for _, tc := range choice.Delta.ToolCalls {
				if tc.ID != "" {
					calls = append(calls, openai.ToolCall{
						ID:       tc.ID,
						Type:     tc.Type,
						Function: openai.FunctionCall{Name: tc.Function.Name},
					})
				}
				if len(calls) > 0 {
					calls[len(calls)-1].Function.Arguments += tc.Function.Arguments // want `wrongindex: tc\.Function\.Arguments goes to the latest call and its index is never read`
				}
			}
		}
	}
	return calls, nil
}
