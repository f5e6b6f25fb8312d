package textresetonly

import (
	"cmp"
	"context"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"

	openai "github.com/sashabaranov/go-openai"
)

func Run(ctx context.Context, client *openai.Client, req openai.ChatCompletionRequest, exec func(openai.ToolCall) string) (string, error) {
	var text strings.Builder
	calls := map[int]*openai.ToolCall{}
	for range 8 {
		text.Reset()
		stream, err := client.CreateChatCompletionStream(ctx, req)
		if err != nil {
			return "", err
		}
		var resp openai.ChatCompletionStreamResponse
		var finish openai.FinishReason
		for resp, err = stream.Recv(); err == nil; resp, err = stream.Recv() {
			for _, c := range resp.Choices {
				finish = cmp.Or(c.FinishReason, finish)
				text.WriteString(c.Delta.Content)
				for i, tc := range c.Delta.ToolCalls {
					if tc.Index != nil {
						i = *tc.Index
					}
					if have := calls[i]; have != nil {
						have.Function.Arguments += tc.Function.Arguments // want `replay: calls is not reset when the loop on line \d+ opens another stream`
					} else {
						calls[i] = &tc
					}
				}
			}
		}
		stream.Close()
		if err != io.EOF {
			return "", err
		}
		if finish != openai.FinishReasonToolCalls {
			return text.String(), nil
		}
		turn := openai.ChatCompletionMessage{Role: "assistant", Content: text.String()}
		for _, i := range slices.Sorted(maps.Keys(calls)) {
			turn.ToolCalls = append(turn.ToolCalls, *calls[i])
		}
		req.Messages = append(req.Messages, turn)
		for _, tc := range turn.ToolCalls {
			req.Messages = append(req.Messages, openai.ChatCompletionMessage{Role: "tool", ToolCallID: tc.ID, Content: exec(tc)})
		}
	}
	return "", errors.New("too many steps")
}
