package singlebuilder

import (
	"errors"
	"io"
	"strings"

	openai "github.com/sashabaranov/go-openai"
)

type Action struct{ ID, Tool, Input string }

func Actions(stream *openai.ChatCompletionStream) ([]Action, error) {
	var (
		id, tool string
		input    strings.Builder
		actions  []Action
	)
	for {
		resp, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		for _, choice := range resp.Choices {
			for _, tc := range choice.Delta.ToolCalls {
				if tc.ID != "" {
					id = tc.ID
				}
				if tc.Function.Name != "" {
					tool = tc.Function.Name
				}
				input.WriteString(tc.Function.Arguments) // want `wrongindex: input takes the arguments of every call in the stream`
			}
		}
	}
	if tool != "" {
		actions = append(actions, Action{ID: id, Tool: tool, Input: input.String()})
	}
	return actions, nil
}
