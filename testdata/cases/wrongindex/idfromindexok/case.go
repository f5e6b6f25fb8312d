package idfromindexok

import (
	"errors"
	"io"
	"strings"

	openai "github.com/sashabaranov/go-openai"
)

// Call is a finished tool call.
type Call struct{ ID, Name, Args string }

// Collect joins the stream's tool calls.
func Collect(stream *openai.ChatCompletionStream) ([]Call, error) {
	var calls []Call
	idAt := map[int]string{}
	text := map[string][]string{}
	for {
		resp, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		for _, choice := range resp.Choices {
			for _, tc := range choice.Delta.ToolCalls {
				id := tc.ID
				if tc.Index != nil {
					if id == "" {
						id = idAt[*tc.Index]
					}
					idAt[*tc.Index] = id
				}
				if tc.Function.Name != "" && text[id] == nil {
					calls = append(calls, Call{ID: id, Name: tc.Function.Name})
				}
				text[id] = append(text[id], tc.Function.Arguments)
			}
		}
	}
	for i := range calls {
		calls[i].Args = strings.Join(text[calls[i].ID], "")
	}
	return calls, nil
}
