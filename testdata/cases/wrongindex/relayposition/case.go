package relayposition

import (
	"errors"
	"io"

	"example.com/fixtures/cases/wrongindex/relayposition/llm"
	openai "github.com/sashabaranov/go-openai"
)

// Events adapts a go-openai stream to the provider-neutral event channel.
func Events(stream *openai.ChatCompletionStream) <-chan llm.Event {
	events := make(chan llm.Event)
	go func() {
		defer close(events)
		defer stream.Close()
		for {
			resp, err := stream.Recv()
			if err != nil {
				if !errors.Is(err, io.EOF) {
					events <- llm.Event{Err: err}
				}
				return
			}
			for _, choice := range resp.Choices {
				delta := llm.MessageDelta{Text: choice.Delta.Content}
				for i, tc := range choice.Delta.ToolCalls {
					delta.ToolCalls = append(delta.ToolCalls, llm.ToolCallDelta{
						Index:     i, // want `wrongindex: the outgoing index is i, the position in the chunk`
						ID:        tc.ID,
						Name:      tc.Function.Name,
						Arguments: tc.Function.Arguments,
					})
				}
				events <- llm.Event{Delta: delta}
			}
		}
	}()
	return events
}
