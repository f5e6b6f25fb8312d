package drainedturns

import (
	"context"
	"errors"
	"io"

	"example.com/fixtures/cases/replay/drainedturns/callbuf"
	openai "github.com/sashabaranov/go-openai"
)

// Converse lets the model call tools until it answers without any.
func Converse(ctx context.Context, client *openai.Client, history []openai.ChatCompletionMessage, run func(openai.ToolCall) string) error {
	var buf callbuf.Buffer
	for {
		stream, err := client.CreateChatCompletionStream(ctx, openai.ChatCompletionRequest{Model: openai.GPT4o, Messages: history})
		if err != nil {
			return err
		}
		for {
			resp, err := stream.Recv()
			if err != nil {
				if errors.Is(err, io.EOF) {
					break
				}
				return err
			}
			for _, choice := range resp.Choices {
				for i, tc := range choice.Delta.ToolCalls {
					buf.Put(i, tc)
				}
			}
		}
		stream.Close()
		calls := buf.Drain()
		if len(calls) == 0 {
			return nil
		}
		history = append(history, openai.ChatCompletionMessage{Role: openai.ChatMessageRoleAssistant, ToolCalls: calls})
		for _, call := range calls {
			history = append(history, openai.ChatCompletionMessage{Role: openai.ChatMessageRoleTool, ToolCallID: call.ID, Content: run(call)})
		}
	}
}
