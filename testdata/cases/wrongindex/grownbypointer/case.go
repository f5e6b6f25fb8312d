package grownbypointer

import (
	"cmp"
	"errors"
	"io"

	openai "github.com/sashabaranov/go-openai"
)

func Collect(stream *openai.ChatCompletionStream) ([]openai.ToolCall, error) {
	var calls []openai.ToolCall
	for {
		resp, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		if len(resp.Choices) > 0 {
			mergeInto(&calls, resp.Choices[0].Delta.ToolCalls)
		}
	}
	return calls, nil
}

func mergeInto(dst *[]openai.ToolCall, parts []openai.ToolCall) {
	for n, part := range parts {
		for len(*dst) <= n {
			*dst = append(*dst, openai.ToolCall{Type: openai.ToolTypeFunction})
		}
		call := &(*dst)[n]
		call.ID = cmp.Or(call.ID, part.ID)
		call.Function.Name = cmp.Or(call.Function.Name, part.Function.Name)
		call.Function.Arguments += part.Function.Arguments // want `wrongindex: calls is keyed on n, the position in the chunk`
	}
}
