package normalisefirstok

import (
	"errors"
	"io"

	openai "github.com/sashabaranov/go-openai"
)

func number(fragments []openai.ToolCall) {
	for i := range fragments {
		if fragments[i].Index == nil {
			n := i
			fragments[i].Index = &n
		}
	}
}

// Collect joins the stream's tool calls.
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
		if len(resp.Choices) == 0 {
			continue
		}
		fragments := resp.Choices[0].Delta.ToolCalls
		number(fragments)
	next:
		for _, tc := range fragments {
			for i := range calls {
				if *calls[i].Index == *tc.Index {
					calls[i].Function.Arguments += tc.Function.Arguments
					continue next
				}
			}
			calls = append(calls, tc)
		}
	}
	return calls, nil
}
