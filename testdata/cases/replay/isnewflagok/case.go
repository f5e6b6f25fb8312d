package isnewflagok

import (
	"errors"
	"io"

	openai "github.com/sashabaranov/go-openai"
)

// Collect joins the stream's tool calls.
func Collect(stream *openai.ChatCompletionStream) ([]openai.ToolCall, error) {
	var calls []openai.ToolCall
	at := map[int]int{}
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
				key := i
				if tc.Index != nil {
					key = *tc.Index
				}
				isNew := false
				if _, seen := at[key]; !seen {
					at[key] = len(calls)
					calls = append(calls, tc)
					isNew = true
				}
				if !isNew {
					calls[at[key]].Function.Arguments += tc.Function.Arguments
				}
			}
		}
	}
	return calls, nil
}
