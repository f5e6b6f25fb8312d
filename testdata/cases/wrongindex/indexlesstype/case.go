package indexlesstype

import (
	"errors"
	"io"

	openai "github.com/sashabaranov/go-openai"
)

type Chunk struct {
	Choices []Choice `json:"choices"`
}

type Choice struct {
	Index int   `json:"index"`
	Delta Delta `json:"delta"`
}

type Delta struct {
	Content   string     `json:"content,omitempty"`
	ToolCalls []ToolCall `json:"tool_calls,omitempty"`
}

type ToolCall struct {
	ID       string   `json:"id,omitempty"`
	Type     string   `json:"type,omitempty"`
	Function Function `json:"function"`
}

type Function struct {
	Name      string `json:"name,omitempty"`
	Arguments string `json:"arguments"`
}

// Pipe passes each chunk of a go-openai stream to the gateway's writer.
func Pipe(stream *openai.ChatCompletionStream, write func(Chunk)) error {
	for {
		resp, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return err
		}
		var out Chunk
		for _, choice := range resp.Choices {
			delta := Delta{Content: choice.Delta.Content}
			for _, tc := range choice.Delta.ToolCalls {
				delta.ToolCalls = append(delta.ToolCalls, ToolCall{ // want `wrongindex: fragments are forwarded as ToolCall, which has no index`
					ID:       tc.ID,
					Type:     string(tc.Type),
					Function: Function{Name: tc.Function.Name, Arguments: tc.Function.Arguments},
				})
			}
			out.Choices = append(out.Choices, Choice{Index: choice.Index, Delta: delta})
		}
		write(out)
	}
	return nil
}
