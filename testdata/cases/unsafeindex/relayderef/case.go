package relayderef

import (
	"errors"
	"io"

	openai "github.com/sashabaranov/go-openai"
)

type outChunk struct {
	Choices []outChoice `json:"choices"`
}

type outChoice struct {
	Index int `json:"index"`
	Delta struct {
		ToolCalls []outCall `json:"tool_calls,omitempty"`
	} `json:"delta"`
}

type outFunction struct {
	Name      string `json:"name,omitempty"`
	Arguments string `json:"arguments"`
}

type outCall struct {
	Index    int         `json:"index"`
	ID       string      `json:"id,omitempty"`
	Function outFunction `json:"function"`
}

func relay(stream *openai.ChatCompletionStream) ([]outChunk, error) {
	var chunks []outChunk
	for {
		resp, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		var chunk outChunk
		for _, in := range resp.Choices {
			choice := outChoice{Index: in.Index}
			for _, tc := range in.Delta.ToolCalls {
				choice.Delta.ToolCalls = append(choice.Delta.ToolCalls, outCall{
					Index:    *tc.Index, // want `unsafeindex: tc\.Index is dereferenced with no nil test`
					ID:       tc.ID,
					Function: outFunction{Name: tc.Function.Name, Arguments: tc.Function.Arguments},
				})
			}
			chunk.Choices = append(chunk.Choices, choice)
		}
		chunks = append(chunks, chunk)
	}
	return chunks, nil
}
