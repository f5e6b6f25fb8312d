package choiceindex

import (
	"fmt"
	"io"
	"maps"
	"slices"

	openai "github.com/sashabaranov/go-openai"
)

// Reply reads a stream into the assistant message to append to the history.
func Reply(stream *openai.ChatCompletionStream) (openai.ChatCompletionMessage, error) {
	msg := openai.ChatCompletionMessage{Role: openai.ChatMessageRoleAssistant}
	byIndex := map[int]openai.ToolCall{}
	for {
		res, err := stream.Recv()
		if err == io.EOF {
			break
		} else if err != nil {
			return msg, fmt.Errorf("receive: %w", err)
		}
		for _, choice := range res.Choices {
			msg.Content += choice.Delta.Content
			for _, d := range choice.Delta.ToolCalls {
				call := byIndex[choice.Index]
				call.Type = openai.ToolTypeFunction
				if d.ID != "" {
					call.ID = d.ID
				}
				if d.Function.Name != "" {
					call.Function.Name = d.Function.Name
				}
				call.Function.Arguments += d.Function.Arguments // want `wrongindex: byIndex is keyed on choice\.Index, the index of the choice and not of the call`
				byIndex[choice.Index] = call
			}
		}
	}
	for _, i := range slices.Sorted(maps.Keys(byIndex)) {
		msg.ToolCalls = append(msg.ToolCalls, byIndex[i])
	}
	return msg, nil
}
