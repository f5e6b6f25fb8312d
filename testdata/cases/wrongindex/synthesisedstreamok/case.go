package synthesisedstreamok

import (
	"errors"
	"slices"

	openai "github.com/sashabaranov/go-openai"
)

func chunkOf(calls ...openai.ToolCall) Chunk {
	return Chunk{Choices: []openai.ChatCompletionStreamChoice{{Index: 0, Delta: openai.ChatCompletionStreamChoiceDelta{ToolCalls: calls}}}}
}

type Chunk = openai.ChatCompletionStreamResponse

func Play(reply openai.ChatCompletionMessage) ([]Chunk, error) {
	if len(reply.ToolCalls) == 0 {
		return nil, errors.New("no calls")
	}
	var out []Chunk
	for i, tc := range reply.ToolCalls {
		out = append(out, chunkOf(openai.ToolCall{Index: &i, ID: tc.ID, Type: tc.Type, Function: openai.FunctionCall{Name: tc.Function.Name}}))
		for piece := range slices.Chunk([]rune(tc.Function.Arguments), 8) {
			out = append(out, chunkOf(openai.ToolCall{Index: &i, Function: openai.FunctionCall{Arguments: string(piece)}}))
		}
	}
	return out, nil
}
