package ollama

import (
	"context"

	"github.com/ollama/ollama/api"
)

func Wrong(ctx context.Context, client *api.Client, request *api.ChatRequest) ([]api.ToolCall, error) {
	var calls []api.ToolCall
	err := client.Chat(ctx, request, func(line api.ChatResponse) error {
		if len(line.Message.ToolCalls) > 0 {
			calls = nil // want `fragment: calls is emptied for each chunk that has calls`
		}
		for _, call := range line.Message.ToolCalls {
			calls = append(calls, api.ToolCall{ID: call.ID, Function: call.Function})
		}
		return nil
	})
	return calls, err
}

func Right(ctx context.Context, client *api.Client, request *api.ChatRequest) ([]api.ToolCall, error) {
	var calls []api.ToolCall
	err := client.Chat(ctx, request, func(line api.ChatResponse) error {
		for _, call := range line.Message.ToolCalls {
			calls = append(calls, api.ToolCall{ID: call.ID, Function: call.Function})
		}
		return nil
	})
	return calls, err
}
