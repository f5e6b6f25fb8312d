package retrybeforedataok

import (
	"context"
	"errors"
	"io"

	openai "github.com/sashabaranov/go-openai"
)

// Ask retries until the first chunk arrives.
func Ask(ctx context.Context, client *openai.Client, req openai.ChatCompletionRequest) ([]openai.ToolCall, error) {
	var calls []openai.ToolCall
	at := map[int]int{}
	received := false
	for attempt := 0; ; attempt++ {
		stream, err := client.CreateChatCompletionStream(ctx, req)
		if err != nil {
			return nil, err
		}
		for {
			var resp openai.ChatCompletionStreamResponse
			if resp, err = stream.Recv(); err != nil {
				break
			}
			received = true
			for _, choice := range resp.Choices {
				for key, tc := range choice.Delta.ToolCalls {
					if tc.Index != nil {
						key = *tc.Index
					}
					if n, ok := at[key]; ok {
						calls[n].Function.Arguments += tc.Function.Arguments
					} else {
						at[key] = len(calls)
						calls = append(calls, tc)
					}
				}
			}
		}
		stream.Close()
		if errors.Is(err, io.EOF) {
			return calls, nil
		}
		if received || attempt == 2 {
			return nil, err
		}
	}
}
