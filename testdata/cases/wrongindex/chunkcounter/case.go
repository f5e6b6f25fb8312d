package chunkcounter

import (
	"errors"
	"io"
	"maps"
	"slices"

	openai "github.com/sashabaranov/go-openai"
)

// ToolCalls reads the stream to its end and returns the assistant's calls.
func ToolCalls(stream *openai.ChatCompletionStream) ([]openai.ToolCall, error) {
	ids := map[int]string{}
	names := map[int]string{}
	args := map[int]string{}
	for {
		resp, err := stream.Recv()
		if err != nil {
			if errors.Is(err, io.EOF) {
				break
			}
			return nil, err
		}
		if len(resp.Choices) == 0 {
			continue
		}
		seq := 0
		for _, part := range resp.Choices[0].Delta.ToolCalls {
			if part.ID != "" {
				ids[seq] = part.ID
			}
			if part.Function.Name != "" {
				names[seq] = part.Function.Name
			}
			args[seq] += part.Function.Arguments // want `wrongindex: args is keyed on seq, a count that restarts with each chunk`
			seq++
		}
	}
	var out []openai.ToolCall
	for _, k := range slices.Sorted(maps.Keys(args)) {
		out = append(out, openai.ToolCall{
			ID:       ids[k],
			Type:     openai.ToolTypeFunction,
			Function: openai.FunctionCall{Name: names[k], Arguments: args[k]},
		})
	}
	return out, nil
}
