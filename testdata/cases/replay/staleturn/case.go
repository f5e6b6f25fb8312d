package staleturn

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	openai "github.com/sashabaranov/go-openai"
)

const maxTurns = 5

// Converse lets the model call tools until it answers in text.
func Converse(ctx context.Context, client *openai.Client, history []openai.ChatCompletionMessage, run func(openai.ToolCall) string) (string, error) {
	pending := map[int]*openai.ToolCall{}
	for range maxTurns {
		stream, err := client.CreateChatCompletionStream(ctx, openai.ChatCompletionRequest{Model: openai.GPT4o, Messages: history})
		if err != nil {
			return "", err
		}
		defer stream.Close()

		reply := openai.ChatCompletionMessage{Role: openai.ChatMessageRoleAssistant}
		for {
			resp, err := stream.Recv()
			if err == io.EOF {
				break
			} else if err != nil {
				return "", fmt.Errorf("receive: %w", err)
			}
			for _, choice := range resp.Choices {
				reply.Content += choice.Delta.Content
				for i, tc := range choice.Delta.ToolCalls {
					if tc.Index != nil {
						i = *tc.Index
					}
					if pending[i] == nil {
						pending[i] = &openai.ToolCall{Type: openai.ToolTypeFunction}
					}
					if tc.ID != "" {
						pending[i].ID = tc.ID
					}
					if tc.Function.Name != "" {
						pending[i].Function.Name = tc.Function.Name
					}
					pending[i].Function.Arguments += tc.Function.Arguments // want `replay: pending is not reset when the loop on line \d+ opens another stream`
				}
			}
		}
		if len(pending) == 0 {
			return reply.Content, nil
		}

		for _, i := range slices.Sorted(maps.Keys(pending)) {
			reply.ToolCalls = append(reply.ToolCalls, *pending[i])
		}
		history = append(history, reply)
		for _, call := range reply.ToolCalls {
			history = append(history, openai.ChatCompletionMessage{Role: openai.ChatMessageRoleTool, ToolCallID: call.ID, Content: run(call)})
		}
	}
	return "", errors.New("too many turns")
}
