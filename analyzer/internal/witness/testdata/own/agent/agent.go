// Package agent takes the project's own events, and is run on those of its producer.
package agent

import (
	"bufio"
	"context"
	"io"
	"strings"

	"example.com/witness/own/llm"
)

func Collect(events <-chan llm.Event) (toolCalls []llm.ToolCall, wantsRun bool) {
	at := map[int]int{}
	for event := range events {
		switch event.Kind {
		case "call":
			at[event.Slot] = len(toolCalls)
			toolCalls = append(toolCalls, llm.ToolCall{ID: event.ID, Name: event.Name})
		case "piece":
			toolCalls[at[event.Slot]].Args += event.Args
		case "end":
			wantsRun = event.WantsRun
		}
	}
	return toolCalls, wantsRun
}

func Overwrites(ctx context.Context, provider llm.Provider) (toolCalls []llm.ToolCall) {
	events, _ := provider.Stream(ctx, nil)
	for event := range events {
		switch event.Kind {
		case "call":
			toolCalls = append(toolCalls, llm.ToolCall{ID: event.ID, Name: event.Name})
		case "piece":
			toolCalls[len(toolCalls)-1].Args = event.Args // want fragment pieces
		}
	}
	return toolCalls
}

// AfterJoining is the same code, but nothing says that its events are the provider's. They may have been joined since.
func AfterJoining(events <-chan llm.Event) (toolCalls []llm.ToolCall) {
	for event := range events {
		switch event.Kind {
		case "call":
			toolCalls = append(toolCalls, llm.ToolCall{ID: event.ID, Name: event.Name})
		case "piece":
			toolCalls[len(toolCalls)-1].Args = event.Args
		}
	}
	return toolCalls
}

func TrustsTheReason(ctx context.Context, provider llm.Provider) (history []llm.Message) {
	for {
		events, _ := provider.Stream(ctx, history)
		toolCalls, wantsRun := Collect(events)
		history = append(history, llm.Message{ToolCalls: toolCalls})
		if !wantsRun {
			return history // want lostcall finish-stop
		}
		history = append(history, llm.Message{Result: "done"})
	}
}

func CountsTheCalls(ctx context.Context, provider llm.Provider) (history []llm.Message) {
	for {
		events, _ := provider.Stream(ctx, history)
		toolCalls, _ := Collect(events)
		history = append(history, llm.Message{ToolCalls: toolCalls})
		if len(toolCalls) == 0 {
			return history
		}
		history = append(history, llm.Message{Result: "done"})
	}
}

func ByCallback(ctx context.Context, caller llm.Caller, show func(string)) (toolCalls []llm.ToolCall) {
	reply, _ := caller.Call(ctx, nil, func(llm.Update) { show(".") })
	for _, call := range reply.ToolCalls {
		toolCalls = append(toolCalls, call)
	}
	return toolCalls
}

func WithoutProducer(events <-chan llm.OrphanEvent) (toolCalls []llm.ToolCall) {
	for event := range events {
		toolCalls = append(toolCalls, llm.ToolCall{ID: event.ID, Name: event.Name, Args: event.Args})
	}
	return toolCalls
}

// TakesSlotsForPositions is right for chat completions, but a block's number also counts text.
func TakesSlotsForPositions(body io.Reader, decoder llm.Decoder) (toolCalls []llm.ToolCall) {
	for lines := bufio.NewScanner(body); lines.Scan(); {
		for _, event := range decoder.Decode(strings.TrimPrefix(lines.Text(), "data:")) {
			switch {
			case event.Kind == "call":
				toolCalls = append(toolCalls, llm.ToolCall{ID: event.ID, Name: event.Name})
			case event.Kind == "piece" && event.Slot < len(toolCalls): // want lostcall text-first
				toolCalls[event.Slot].Args += event.Args
			}
		}
	}
	return toolCalls
}
