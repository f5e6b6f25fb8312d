// Package peek reads the start of a stream, and leaves the rest to its caller.
package peek

import (
	"context"
	"net/http"

	"example.com/witness/own/llm"
	"example.com/witness/wire"
)

type Client struct{ http *http.Client }

func (c *Client) Stream(ctx context.Context, history []llm.Message) (<-chan llm.Event, error) {
	response, err := c.http.Get("https://example.com")
	if err != nil {
		return nil, err
	}
	events := make(chan llm.Event)
	go func() {
		defer close(events)
		for chunk := range wire.Events[wire.Chunk](response.Body) {
			for _, choice := range chunk.Choices {
				if choice.Delta.Content != "" {
					events <- llm.Event{Kind: "text"}
				}
				for _, tc := range choice.Delta.ToolCalls {
					if tc.ID != "" {
						events <- llm.Event{Kind: "call", Slot: tc.Index, ID: tc.ID, Name: tc.Function.Name}
					}
					events <- llm.Event{Kind: "piece", Slot: tc.Index, Args: tc.Function.Arguments}
				}
			}
		}
	}()
	return events, nil
}

func UntilText(events <-chan llm.Event) (toolCalls []llm.ToolCall) {
	for event := range events {
		switch event.Kind {
		case "text":
			return toolCalls
		case "call":
			toolCalls = append(toolCalls, llm.ToolCall{ID: event.ID, Name: event.Name})
		case "piece":
			toolCalls[len(toolCalls)-1].Args += event.Args
		}
	}
	return toolCalls
}

// StopsAtText opens the stream itself, so nobody reads on.
func StopsAtText(ctx context.Context, provider llm.Provider) (toolCalls []llm.ToolCall) {
	events, _ := provider.Stream(ctx, nil)
	for event := range events {
		if event.Kind == "text" { // want lostcall text-first
			return toolCalls
		}
		switch event.Kind {
		case "call":
			toolCalls = append(toolCalls, llm.ToolCall{ID: event.ID, Name: event.Name})
		case "piece":
			toolCalls[len(toolCalls)-1].Args += event.Args
		}
	}
	return toolCalls
}
