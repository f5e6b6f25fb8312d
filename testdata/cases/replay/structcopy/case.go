package structcopy

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	openai "github.com/sashabaranov/go-openai"
)

// Receive echoes the reply's text to w and returns its tool calls.
func Receive(stream *openai.ChatCompletionStream, w io.Writer) ([]openai.ToolCall, error) {
	inFlight := map[int]*openai.ToolCall{}
	for {
		response, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		for _, choice := range response.Choices {
			fmt.Fprint(w, choice.Delta.Content)
			for _, piece := range choice.Delta.ToolCalls {
				n := 0
				if piece.Index != nil {
					n = *piece.Index
				}
				if _, ok := inFlight[n]; !ok {
					first := piece
					inFlight[n] = &first
				}
				inFlight[n].Function.Arguments += piece.Function.Arguments // want `replay: inFlight\[n\]\.Function\.Arguments starts with piece\.Function\.Arguments \(line \d+\) and then gets it again`
			}
		}
	}
	calls := make([]openai.ToolCall, 0, len(inFlight))
	for _, n := range slices.Sorted(maps.Keys(inFlight)) {
		calls = append(calls, *inFlight[n])
	}
	return calls, nil
}
