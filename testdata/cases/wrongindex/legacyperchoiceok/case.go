package legacyperchoiceok

import (
	"errors"
	"fmt"
	"io"

	openai "github.com/sashabaranov/go-openai"
)

// Upgrade returns each choice's legacy function call as a tool call.
func Upgrade(stream *openai.ChatCompletionStream) (map[int]openai.ToolCall, error) {
	legacy := map[int]*openai.FunctionCall{}
	for {
		resp, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		for _, choice := range resp.Choices {
			fc := choice.Delta.FunctionCall
			if fc == nil {
				continue
			}
			if legacy[choice.Index] == nil {
				legacy[choice.Index] = &openai.FunctionCall{Name: fc.Name}
			}
			legacy[choice.Index].Arguments += fc.Arguments
		}
	}
	calls := map[int]openai.ToolCall{}
	for choice, fc := range legacy {
		calls[choice] = openai.ToolCall{
			Index:    new(int),
			ID:       fmt.Sprintf("call_%d", choice),
			Type:     openai.ToolTypeFunction,
			Function: openai.FunctionCall{Name: fc.Name, Arguments: fc.Arguments},
		}
	}
	return calls, nil
}
