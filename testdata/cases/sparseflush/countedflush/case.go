package countedflush

import (
	"errors"
	"io"

	openai "github.com/sashabaranov/go-openai"
)

// Consume returns the reply's tool calls.
func Consume(stream *openai.ChatCompletionStream) ([]openai.ToolCall, error) {
	parts := map[int]*openai.ToolCall{}
	finish := func() []openai.ToolCall {
		var calls []openai.ToolCall
		for i := 0; i < len(parts); i++ { // want `sparseflush: parts is keyed by wire index but read by counting to its length`
			if call, ok := parts[i]; ok {
				calls = append(calls, *call)
			}
		}
		return calls
	}
	for {
		resp, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		for _, choice := range resp.Choices {
			for pos, tc := range choice.Delta.ToolCalls {
				idx := pos
				if tc.Index != nil {
					idx = *tc.Index
				}
				call := parts[idx]
				if call == nil {
					call = &openai.ToolCall{ID: tc.ID, Type: tc.Type}
					parts[idx] = call
				}
				if tc.Function.Name != "" {
					call.Function.Name = tc.Function.Name
				}
				call.Function.Arguments += tc.Function.Arguments
			}
		}
	}
	return finish(), nil
}
