package replaymethod

import (
	"fmt"
	"io"

	openai "github.com/sashabaranov/go-openai"
)

// Agent runs the tools that a model asks for.
type Agent struct {
	Allowed func(tool string) bool
}

// Step reads one reply and returns the calls to run.
func (a *Agent) Step(stream *openai.ChatCompletionStream) ([]openai.ToolCall, error) {
	buf := New()
	for {
		resp, err := stream.Recv()
		if err == io.EOF {
			break
		} else if err != nil {
			return nil, fmt.Errorf("receive: %w", err)
		}
		for _, choice := range resp.Choices {
			buf.Add(choice.Delta.ToolCalls)
		}
	}

	final := openai.ChatCompletionMessage{Role: openai.ChatMessageRoleAssistant, ToolCalls: buf.Calls()}
	for _, call := range final.ToolCalls {
		if a.Allowed != nil && !a.Allowed(call.Function.Name) {
			return nil, fmt.Errorf("tool %q is not allowed", call.Function.Name)
		}
	}
	buf.Add(final.ToolCalls) // want `replay: out was rebuilt from b\.calls and is added to it again`
	return buf.Calls(), nil
}
