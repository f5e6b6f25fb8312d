package pointerkey

import (
	"errors"
	"io"

	openai "github.com/sashabaranov/go-openai"
)

// Assembler joins streamed tool calls.
type Assembler struct {
	slots map[*int]*openai.ToolCall
	order []*openai.ToolCall
}

// Add takes in one chunk.
func (a *Assembler) Add(resp openai.ChatCompletionStreamResponse) {
	if a.slots == nil {
		a.slots = map[*int]*openai.ToolCall{}
	}
	for _, choice := range resp.Choices {
		for _, tc := range choice.Delta.ToolCalls {
			call, ok := a.slots[tc.Index]
			if !ok {
				call = &openai.ToolCall{ID: tc.ID, Type: tc.Type}
				call.Function.Name = tc.Function.Name
				a.slots[tc.Index] = call
				a.order = append(a.order, call)
			}
			call.Function.Arguments += tc.Function.Arguments // want `wrongindex: a\.slots is keyed on the pointer tc\.Index and not on the number`
		}
	}
}

// Assemble reads a whole stream.
func Assemble(stream *openai.ChatCompletionStream) ([]*openai.ToolCall, error) {
	var a Assembler
	for {
		resp, err := stream.Recv()
		if err != nil {
			if errors.Is(err, io.EOF) {
				break
			}
			return nil, err
		}
		a.Add(resp)
	}
	return a.order, nil
}
