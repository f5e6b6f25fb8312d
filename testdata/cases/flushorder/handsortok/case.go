package handsortok

import (
	"errors"
	"io"

	openai "github.com/sashabaranov/go-openai"
)

// Collect joins the stream's tool calls.
func Collect(stream *openai.ChatCompletionStream) ([]openai.ToolCall, error) {
	open := map[int]openai.ToolCall{}
	for {
		resp, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		for _, choice := range resp.Choices {
			for i, tc := range choice.Delta.ToolCalls {
				if tc.Index == nil {
					tc.Index = &i
				}
				if prev, ok := open[*tc.Index]; ok {
					tc.ID, tc.Type, tc.Function.Name = prev.ID, prev.Type, prev.Function.Name
					tc.Function.Arguments = prev.Function.Arguments + tc.Function.Arguments
				}
				open[*tc.Index] = tc
			}
		}
	}
	var calls []openai.ToolCall
	var keys []int
	for k, call := range open {
		calls = append(calls, call)
		keys = append(keys, k)
	}
	for i := 1; i < len(calls); i++ {
		for j := i; j > 0 && keys[j] < keys[j-1]; j-- {
			keys[j], keys[j-1] = keys[j-1], keys[j]
			calls[j], calls[j-1] = calls[j-1], calls[j]
		}
	}
	return calls, nil
}
