package azureposition

import (
	"errors"
	"io"
	"maps"
	"slices"

	openai "github.com/sashabaranov/go-openai"
)

// Collect reads a stream to its end and returns the calls that the model made.
func Collect(stream *openai.ChatCompletionStream) ([]openai.ToolCall, error) {
	pending := map[int]*openai.ToolCall{}
	for {
		update, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		for _, choice := range update.Choices {
			for i, tc := range choice.Delta.ToolCalls {
				if pending[i] == nil {
					pending[i] = &openai.ToolCall{ID: tc.ID, Type: openai.ToolTypeFunction}
				}
				if tc.Function.Name != "" {
					pending[i].Function.Name = tc.Function.Name
				}
				pending[i].Function.Arguments += tc.Function.Arguments // want `wrongindex: pending is keyed on i, the position in the chunk`
			}
		}
	}
	var calls []openai.ToolCall
	for _, key := range slices.Sorted(maps.Keys(pending)) {
		calls = append(calls, *pending[key])
	}
	return calls, nil
}
