package collectedvalues

import (
	"errors"
	"io"
	"maps"
	"slices"

	openai "github.com/sashabaranov/go-openai"
)

func ToolCalls(stream *openai.ChatCompletionStream) ([]openai.ToolCall, error) {
	calls := map[int]openai.ToolCall{}
	for {
		resp, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		for _, choice := range resp.Choices {
			for at, tc := range choice.Delta.ToolCalls {
				if tc.Index != nil {
					at = *tc.Index
				}
				call := calls[at]
				if tc.ID != "" {
					call.ID, call.Type, call.Function.Name = tc.ID, tc.Type, tc.Function.Name
				}
				call.Function.Arguments += tc.Function.Arguments
				calls[at] = call
			}
		}
	}
	return slices.Collect(maps.Values(calls)), nil // want `flushorder: calls leave the map calls in random order`
}
