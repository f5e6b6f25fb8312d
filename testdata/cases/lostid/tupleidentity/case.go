package tupleidentity

import (
	"errors"
	"io"

	openai "github.com/sashabaranov/go-openai"
)

func Gather(stream *openai.ChatCompletionStream) ([]openai.ToolCall, error) {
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
		for wire, tc := range resp.Choices[0].Delta.ToolCalls {
			if tc.Index != nil {
				wire = *tc.Index
			}
			n, ok := at[wire]
			if !ok {
				n = len(calls)
				at[wire] = n
				calls = append(calls, openai.ToolCall{})
			}
			cur := &calls[n]
			cur.ID, cur.Type = tc.ID, openai.ToolTypeFunction // want `lostid: every fragment overwrites cur\.ID, and all but the first have an empty tc\.ID`
			if tc.Function.Name != "" {
				cur.Function.Name = tc.Function.Name
			}
			cur.Function.Arguments += tc.Function.Arguments
		}
	}
	return calls, nil
}
