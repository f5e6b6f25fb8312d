package pushedwhole

import (
	"errors"
	"io"

	openai "github.com/sashabaranov/go-openai"
)

// Runner executes a tool and returns its output.
type Runner func(id, name, arguments string) string

// Answer reads a reply, runs its calls and returns the tool messages.
func Answer(stream *openai.ChatCompletionStream, run Runner) ([]openai.ChatCompletionMessage, error) {
	var requested []openai.ToolCall
	for {
		resp, err := stream.Recv()
		if err != nil {
			if errors.Is(err, io.EOF) {
				break
			}
			return nil, err
		}
		for _, choice := range resp.Choices {
			requested = append(requested, choice.Delta.ToolCalls...) // want `fragment: every fragment is added to requested as a call of its own`
		}
	}
	var results []openai.ChatCompletionMessage
	for _, call := range requested {
		results = append(results, openai.ChatCompletionMessage{
			Role:       openai.ChatMessageRoleTool,
			ToolCallID: call.ID,
			Content:    run(call.ID, call.Function.Name, call.Function.Arguments),
		})
	}
	return results, nil
}
