package nilindex

import (
	"fmt"
	"io"
	"maps"
	"slices"

	openai "github.com/sashabaranov/go-openai"
)

// Message reads a stream into one assistant message.
func Message(stream *openai.ChatCompletionStream) (*openai.ChatCompletionMessage, error) {
	msg := &openai.ChatCompletionMessage{Role: openai.ChatMessageRoleAssistant}
	calls := map[int]*openai.ToolCall{}
	for {
		part, err := stream.Recv()
		if err == io.EOF {
			break
		} else if err != nil {
			return nil, fmt.Errorf("receive: %w", err)
		}
		for _, choice := range part.Choices {
			msg.Content += choice.Delta.Content
			for _, tc := range choice.Delta.ToolCalls {
				at := *tc.Index // want `unsafeindex: tc\.Index is dereferenced with no nil test`
				if calls[at] == nil {
					calls[at] = &openai.ToolCall{ID: tc.ID, Type: tc.Type}
					calls[at].Function.Name = tc.Function.Name
				}
				calls[at].Function.Arguments += tc.Function.Arguments
			}
		}
	}
	for _, at := range slices.Sorted(maps.Keys(calls)) {
		msg.ToolCalls = append(msg.ToolCalls, *calls[at])
	}
	return msg, nil
}
