// Package openai produces the project's events. No consumer imports it.
package openai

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
		wantsRun := false
		for chunk := range wire.Events[wire.Chunk](response.Body) {
			for _, choice := range chunk.Choices {
				for _, tc := range choice.Delta.ToolCalls {
					if tc.ID != "" {
						events <- llm.Event{Kind: "call", Slot: tc.Index, ID: tc.ID, Name: tc.Function.Name}
					}
					events <- llm.Event{Kind: "piece", Slot: tc.Index, Args: tc.Function.Arguments}
				}
				wantsRun = wantsRun || choice.FinishReason == "tool_calls"
			}
		}
		events <- llm.Event{Kind: "end", WantsRun: wantsRun}
	}()
	return events, nil
}

func (c *Client) Call(ctx context.Context, history []llm.Message, each func(llm.Update)) (*llm.Reply, error) {
	response, err := c.http.Get("https://example.com")
	if err != nil {
		return nil, err
	}
	slots := wire.Slots{}
	for chunk := range wire.Events[wire.Chunk](response.Body) {
		for _, choice := range chunk.Choices {
			for _, tc := range choice.Delta.ToolCalls {
				slots.Add(tc)
			}
		}
	}
	reply := new(llm.Reply)
	for _, call := range slots.Calls() {
		reply.ToolCalls = append(reply.ToolCalls, llm.ToolCall{ID: call.ID, Name: call.Name, Args: call.Arguments})
		each(llm.Update{ToolCall: &reply.ToolCalls[len(reply.ToolCalls)-1]})
	}
	each(llm.Update{})
	return reply, nil
}
