// Package cohere reads Cohere's v2 stream.
package cohere

import (
	"encoding/json"
	"io"

	"example.com/witness/wire"
)

type event struct {
	Type  string `json:"type"`
	Index int    `json:"index"`
	Delta struct {
		Message struct {
			ToolCalls wire.ToolCall `json:"tool_calls"`
		} `json:"message"`
	} `json:"delta"`
}

func ByIndex(body io.Reader) (calls []wire.Call) {
	for e := range wire.Events[event](body) {
		piece := e.Delta.Message.ToolCalls
		switch e.Type {
		case "tool-call-start":
			calls = append(calls, wire.Call{ID: piece.ID, Name: piece.Function.Name})
		case "tool-call-delta":
			calls[e.Index].Arguments += piece.Function.Arguments
		case "message-end":
			return calls
		}
	}
	return nil
}

// ByInnerIndex looks for the index where chat completions have it.
func ByInnerIndex(body io.Reader) (calls []wire.Call) {
	for e := range wire.Events[event](body) {
		piece := e.Delta.Message.ToolCalls
		switch e.Type {
		case "tool-call-start":
			calls = append(calls, wire.Call{ID: piece.ID, Name: piece.Function.Name})
		case "tool-call-delta":
			calls[piece.Index].Arguments += piece.Function.Arguments // want wrongindex two-calls
		case "message-end":
			return calls
		}
	}
	return nil
}

// StopsAtTheFirstEvent takes a list for an error, where the others pass over it.
func StopsAtTheFirstEvent(lines []string) (calls []wire.Call, err error) {
	for _, line := range lines {
		var e event
		if err := json.Unmarshal([]byte(line), &e); err != nil { // want lostcall empty-lists
			return nil, err
		}
		switch piece := e.Delta.Message.ToolCalls; e.Type {
		case "tool-call-start":
			calls = append(calls, wire.Call{ID: piece.ID, Name: piece.Function.Name})
		case "tool-call-delta":
			calls[e.Index].Arguments += piece.Function.Arguments
		case "message-end":
			return calls, nil
		}
	}
	return nil, io.ErrUnexpectedEOF
}
