package sdks

import (
	"errors"
	"io"

	openai "github.com/sashabaranov/go-openai"

	"github.com/toolcallvet/toolcallvet/assembler"
)

// FromGoOpenAI returns the tool calls in a stream from sashabaranov/go-openai.
func FromGoOpenAI(stream *openai.ChatCompletionStream) ([]assembler.Call, error) {
	var a assembler.Assembler
	for {
		chunk, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			return a.Finish()
		}
		if err != nil {
			return nil, err
		}
		for _, choice := range chunk.Choices {
			for _, call := range choice.Delta.ToolCalls {
				d := assembler.Delta{
					Choice:    choice.Index,
					NoIndex:   call.Index == nil,
					ID:        call.ID,
					Name:      call.Function.Name,
					Arguments: call.Function.Arguments,
				}
				if call.Index != nil {
					d.Index = int64(*call.Index)
				}
				if err := a.Add(d); err != nil {
					return nil, err
				}
			}
			a.SetFinishReason(choice.Index, string(choice.FinishReason))
		}
	}
}
