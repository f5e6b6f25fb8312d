package switchonemptyok

import (
	"errors"
	"io"
	"maps"
	"slices"

	openai "github.com/sashabaranov/go-openai"
)

type Call struct {
	ID        string
	Name      string
	Arguments string
}

func Collect(stream *openai.ChatCompletionStream) ([]Call, error) {
	slots := map[int]Call{}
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
			call := slots[index]
			switch tc.ID {
			case "", call.ID:
			default:
				call.ID = tc.ID
			}
			switch len(tc.Function.Name) {
			case 0:
			default:
				call.Name = tc.Function.Name
			}
			call.Arguments += tc.Function.Arguments
			slots[index] = call
		}
	}
	var calls []Call
	for _, k := range slices.Sorted(maps.Keys(slots)) {
		calls = append(calls, slots[k])
	}
	return calls, nil
}
