package spreadintomessage

import (
	"errors"
	"io"

	openai "github.com/sashabaranov/go-openai"
)

func Answer(stream *openai.ChatCompletionStream, run func(name, arguments string) string) ([]openai.ChatCompletionMessage, error) {
	reply := openai.ChatCompletionMessage{Role: openai.ChatMessageRoleAssistant}
	for {
		resp, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		if len(resp.Choices) == 0 {
			continue
		}
		delta := resp.Choices[0].Delta
		reply.Content += delta.Content
		reply.ToolCalls = append(reply.ToolCalls, delta.ToolCalls...) // want `fragment: every fragment is added to reply\.ToolCalls as a call of its own`
	}
	messages := []openai.ChatCompletionMessage{reply}
	for _, call := range reply.ToolCalls {
		result := run(call.Function.Name, call.Function.Arguments)
		messages = append(messages, openai.ChatCompletionMessage{Role: openai.ChatMessageRoleTool, ToolCallID: call.ID, Content: result})
	}
	return messages, nil
}
