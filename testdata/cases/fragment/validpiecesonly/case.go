package validpiecesonly

import (
	"errors"
	"io"

	openai "github.com/sashabaranov/go-openai"
	"github.com/tidwall/gjson"
)

type Action struct {
	ID     string
	Tool   string
	Params map[string]any
}

func Actions(stream *openai.ChatCompletionStream) (map[int]*Action, error) {
	actions := map[int]*Action{}
	for {
		resp, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		for _, choice := range resp.Choices {
			for n, tc := range choice.Delta.ToolCalls {
				if tc.Index != nil {
					n = *tc.Index
				}
				if actions[n] == nil {
					actions[n] = &Action{ID: tc.ID, Tool: tc.Function.Name, Params: map[string]any{}}
				}
				for key, value := range gjson.Parse(tc.Function.Arguments).Map() { // want `fragment: tc\.Function\.Arguments is one piece of the arguments and is parsed alone`
					actions[n].Params[key] = value.Value()
				}
			}
		}
	}
	return actions, nil
}
