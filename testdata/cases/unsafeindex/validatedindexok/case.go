package validatedindexok

import (
	"errors"
	"fmt"
	"io"
	"slices"

	openai "github.com/sashabaranov/go-openai"
)

func check(tc openai.ToolCall) error {
	if tc.Index == nil {
		return errors.New("tool call without an index")
	}
	if *tc.Index < 0 || *tc.Index >= 128 {
		return fmt.Errorf("tool call index %d out of range", *tc.Index)
	}
	return nil
}

// Collect joins the stream's tool calls.
func Collect(stream *openai.ChatCompletionStream) ([]openai.ToolCall, error) {
	var calls []openai.ToolCall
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
				if err := check(tc); err != nil {
					return nil, err
				}
				for len(calls) <= *tc.Index {
					calls = append(calls, openai.ToolCall{Type: openai.ToolTypeFunction})
				}
				call := &calls[*tc.Index]
				if call.ID == "" {
					call.ID = tc.ID
				}
				if call.Function.Name == "" {
					call.Function.Name = tc.Function.Name
				}
				call.Function.Arguments += tc.Function.Arguments
			}
		}
	}
	return slices.DeleteFunc(calls, func(c openai.ToolCall) bool { return c.Function.Name == "" }), nil
}
