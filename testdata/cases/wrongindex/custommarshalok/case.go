package custommarshalok

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"

	openai "github.com/sashabaranov/go-openai"
)

type function struct {
	Name      string `json:"name,omitempty"`
	Arguments string `json:"arguments"`
}

type toolCallDelta struct {
	Index    int      `json:"index,omitempty"`
	ID       string   `json:"id,omitempty"`
	Function function `json:"function"`
}

// MarshalJSON writes index 0 too, since clients require it.
func (d toolCallDelta) MarshalJSON() ([]byte, error) {
	type plain toolCallDelta
	return json.Marshal(struct {
		plain
		Index int `json:"index"`
	}{plain(d), d.Index})
}

// Relay re-encodes the stream's tool calls.
func Relay(w io.Writer, stream *openai.ChatCompletionStream) error {
	for {
		resp, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return err
		}
		for _, choice := range resp.Choices {
			var out []toolCallDelta
			for i, tc := range choice.Delta.ToolCalls {
				d := toolCallDelta{Index: i, ID: tc.ID, Function: function{tc.Function.Name, tc.Function.Arguments}}
				if tc.Index != nil {
					d.Index = *tc.Index
				}
				out = append(out, d)
			}
			data, err := json.Marshal(map[string]any{"index": 0, "delta": map[string]any{"tool_calls": out}})
			if err != nil {
				return err
			}
			fmt.Fprintf(w, "data: {\"choices\":[%s]}\n\n", data)
		}
	}
	return nil
}
