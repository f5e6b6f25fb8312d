package sdks

import (
	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/packages/ssestream"

	"github.com/toolcallvet/toolcallvet/assembler"
)

// FromOpenAIGo returns the tool calls in a stream from openai/openai-go.
func FromOpenAIGo(stream *ssestream.Stream[openai.ChatCompletionChunk]) ([]assembler.Call, error) {
	var a assembler.Assembler
	for stream.Next() {
		for _, choice := range stream.Current().Choices {
			for _, call := range choice.Delta.ToolCalls {
				if err := a.Add(assembler.Delta{
					Choice:    int(choice.Index),
					Index:     call.Index,
					NoIndex:   !call.JSON.Index.Valid(),
					ID:        call.ID,
					Name:      call.Function.Name,
					Arguments: call.Function.Arguments,
				}); err != nil {
					return nil, err
				}
			}
			a.SetFinishReason(int(choice.Index), choice.FinishReason)
		}
	}
	if err := stream.Err(); err != nil {
		return nil, err
	}
	return a.Finish()
}
