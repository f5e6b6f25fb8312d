package appendedthenjoined

import (
	"errors"
	"io"

	openai "github.com/sashabaranov/go-openai"
)

func Reply(stream *openai.ChatCompletionStream) (*openai.ChatCompletionMessage, error) {
	msg := &openai.ChatCompletionMessage{Role: openai.ChatMessageRoleAssistant}
	where := map[int]int{}
	for {
		resp, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		for _, choice := range resp.Choices {
			for index, tc := range choice.Delta.ToolCalls {
				if tc.Index != nil {
					index = *tc.Index
				}
				if _, known := where[index]; !known {
					where[index] = len(msg.ToolCalls)
					msg.ToolCalls = append(msg.ToolCalls, tc)
				}
				msg.ToolCalls[where[index]].Function.Arguments += tc.Function.Arguments // want `replay: msg\.ToolCalls\[where\[index\]\]\.Function\.Arguments starts with tc\.Function\.Arguments \(line \d+\) and then gets it again`
			}
		}
	}
	return msg, nil
}
