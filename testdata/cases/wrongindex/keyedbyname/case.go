package keyedbyname

import (
	"errors"
	"io"
	"strings"

	openai "github.com/sashabaranov/go-openai"
)

// Handoff is a request to pass the conversation to a specialist.
type Handoff struct {
	CallID   string
	Agent    string
	Argument string
}

// Handoffs reads the host's reply and returns the handoffs that it makes.
func Handoffs(stream *openai.ChatCompletionStream) ([]Handoff, error) {
	var handoffs []Handoff
	buffers := map[string]*strings.Builder{}
	for {
		frame, err := stream.Recv()
		if err != nil {
			if errors.Is(err, io.EOF) {
				break
			}
			return nil, err
		}
		for _, choice := range frame.Choices {
			for _, tc := range choice.Delta.ToolCalls {
				if tc.ID != "" {
					handoffs = append(handoffs, Handoff{CallID: tc.ID, Agent: tc.Function.Name})
				}
				if buffers[tc.Function.Name] == nil {
					buffers[tc.Function.Name] = new(strings.Builder)
				}
				buffers[tc.Function.Name].WriteString(tc.Function.Arguments) // want `wrongindex: buffers is keyed on tc\.Function\.Name, which only a call's first fragment has`
			}
		}
	}
	for i := range handoffs {
		handoffs[i].Argument = buffers[handoffs[i].Agent].String()
	}
	return handoffs, nil
}
