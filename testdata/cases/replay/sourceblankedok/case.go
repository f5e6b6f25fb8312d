package sourceblankedok

import (
	"errors"
	"io"

	openai "github.com/sashabaranov/go-openai"
)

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
		if len(resp.Choices) == 0 {
			continue
		}
		for i, tc := range resp.Choices[0].Delta.ToolCalls {
			index := i
			if tc.Index != nil {
				index = *tc.Index
			}
			if _, ok := at[index]; !ok {
				at[index] = len(calls)
				calls = append(calls, tc)
				tc.Function = openai.FunctionCall{}
			}
			calls[at[index]].Function.Arguments += tc.Function.Arguments
		}
	}
	return calls, nil
}
