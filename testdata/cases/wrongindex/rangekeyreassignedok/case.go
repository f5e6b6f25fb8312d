package rangekeyreassignedok

import (
	"cmp"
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
			if p := tc.Index; p != nil {
				i = *p
			}
			prev := slots[i]
			slots[i] = Call{ID: cmp.Or(tc.ID, prev.ID), Name: cmp.Or(tc.Function.Name, prev.Name), Arguments: prev.Arguments + tc.Function.Arguments}
		}
	}
	var calls []Call
	for _, i := range slices.Sorted(maps.Keys(slots)) {
		calls = append(calls, slots[i])
	}
	return calls, nil
}
