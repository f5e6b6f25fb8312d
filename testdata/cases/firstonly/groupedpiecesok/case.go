package groupedpiecesok

import (
	"errors"
	"io"
	"maps"
	"slices"

	openai "github.com/sashabaranov/go-openai"
)

// Collect joins the stream's tool calls.
func Collect(stream *openai.ChatCompletionStream) ([]openai.ToolCall, error) {
	groups := map[int][]openai.ToolCall{}
	for {
		resp, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		for _, choice := range resp.Choices {
			for i, tc := range choice.Delta.ToolCalls {
				if p := tc.Index; p != nil {
					i = *p
				}
				groups[i] = append(groups[i], tc)
			}
		}
	}
	var calls []openai.ToolCall
	for _, k := range slices.Sorted(maps.Keys(groups)) {
		pieces := groups[k]
		call := pieces[0]
		for _, piece := range pieces[1:] {
			call.Function.Arguments += piece.Function.Arguments
		}
		calls = append(calls, call)
	}
	return calls, nil
}
