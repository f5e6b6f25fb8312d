package chunkoutput

import (
	"errors"
	"io"

	"example.com/fixtures/cases/wrongindex/chunkoutput/schema"
	openai "github.com/sashabaranov/go-openai"
)

// Forward passes each chunk of the stream to send in the gateway's own types.
func Forward(stream *openai.ChatCompletionStream, send func(schema.Chunk)) error {
	for {
		resp, err := stream.Recv()
		if err != nil {
			if errors.Is(err, io.EOF) {
				break
			}
			return err
		}
		out := schema.Chunk{Choices: make([]schema.Choice, len(resp.Choices))}
		for i, choice := range resp.Choices {
			out.Choices[i].Index = choice.Index
			out.Choices[i].Delta = schema.Delta{Content: choice.Delta.Content, ToolCalls: convert(choice.Delta.ToolCalls)}
		}
		send(out)
	}
	return nil
}

func convert(in []openai.ToolCall) []schema.ToolCall {
	out := make([]schema.ToolCall, len(in))
	for i, tc := range in {
		out[i] = schema.ToolCall{Index: 0, ID: tc.ID, Type: string(tc.Type)}
		out[i].Function.Name = tc.Function.Name
		out[i].Function.Arguments = tc.Function.Arguments
		if tc.Index != nil {
			out[i].Index = *tc.Index
		}
	}
	return out
}
