// Package lost loses calls, or parts of them, in ways that no pattern knows.
package lost

import (
	"bufio"
	"cmp"
	"encoding/json"
	"io"
	"strings"

	"example.com/witness/wire"
)

func OnToolCallsOnly(body io.Reader) (calls []wire.Call) {
	slots := wire.Slots{}
	for chunk := range wire.Events[wire.Chunk](body) {
		for _, choice := range chunk.Choices {
			for _, tc := range choice.Delta.ToolCalls {
				slots.Add(tc)
			}
			if choice.FinishReason == "tool_calls" { // want lostcall finish-stop
				calls = slots.Calls()
			}
		}
	}
	return calls
}

func TextOrCalls(body io.Reader, show func(string)) []wire.Call {
	slots := wire.Slots{}
	for chunk := range wire.Events[wire.Chunk](body) {
		for _, choice := range chunk.Choices {
			if choice.Delta.Content != "" { // want lostcall text-beside
				show(choice.Delta.Content)
				continue
			}
			for _, tc := range choice.Delta.ToolCalls {
				slots.Add(tc)
			}
		}
	}
	return slots.Calls()
}

func StopsAtTheReason(body io.Reader) []wire.Call {
	slots := wire.Slots{}
	for chunk := range wire.Events[wire.Chunk](body) {
		for _, choice := range chunk.Choices {
			if choice.FinishReason != "" { // want lostcall finish-beside
				return slots.Calls()
			}
			for _, tc := range choice.Delta.ToolCalls {
				slots.Add(tc)
			}
		}
	}
	return slots.Calls()
}

func Trims(body io.Reader) []wire.Call {
	slots := wire.Slots{}
	for chunk := range wire.Events[wire.Chunk](body) {
		for _, choice := range chunk.Choices {
			for _, tc := range choice.Delta.ToolCalls {
				tc.Function.Arguments = strings.TrimSpace(tc.Function.Arguments) // want lostcall pieces
				slots.Add(tc)
			}
		}
	}
	return slots.Calls()
}

func FirstChoice(body io.Reader) []wire.Call {
	slots := wire.Slots{}
	for chunk := range wire.Events[wire.Chunk](body) {
		for _, tc := range chunk.Choices[0].Delta.ToolCalls { // want lostcall no-choices
			slots.Add(tc)
		}
	}
	return slots.Calls()
}

func ShortLines(body io.Reader) []wire.Call {
	slots := wire.Slots{}
	for lines := bufio.NewScanner(body); lines.Scan(); {
		var chunk wire.Chunk
		_ = json.Unmarshal([]byte(strings.TrimPrefix(lines.Text(), "data:")), &chunk)
		for _, choice := range chunk.Choices { // want strict lostcall long-line
			for _, tc := range choice.Delta.ToolCalls {
				slots.Add(tc)
			}
		}
	}
	return slots.Calls()
}

func DeletesWhileCounting(body io.Reader) (calls []wire.Call) {
	slots := wire.Slots{}
	for chunk := range wire.Events[wire.Chunk](body) {
		for _, choice := range chunk.Choices {
			for _, tc := range choice.Delta.ToolCalls {
				slots.Add(tc)
			}
		}
	}
	for i := 0; i < len(slots); i++ {
		calls = append(calls, *slots[i]) // want lostcall two-calls
		delete(slots, i)
	}
	return calls
}

func Pads(body io.Reader) (calls []wire.Call) {
	for chunk := range wire.Events[wire.Chunk](body) {
		for _, choice := range chunk.Choices {
			for _, tc := range choice.Delta.ToolCalls {
				for len(calls) <= tc.Index {
					calls = append(calls, wire.Call{})
				}
				call := &calls[tc.Index] // want sparseflush index-from-1
				call.ID, call.Name = cmp.Or(call.ID, tc.ID), cmp.Or(call.Name, tc.Function.Name)
				call.Arguments += tc.Function.Arguments
			}
		}
	}
	return calls
}

func AnswersAtTheFirstText(body io.Reader) bool {
	for chunk := range wire.Events[wire.Chunk](body) {
		for _, choice := range chunk.Choices {
			if len(choice.Delta.ToolCalls) > 0 || choice.Delta.Content != "" { // want lostcall text-first
				return len(choice.Delta.ToolCalls) > 0
			}
		}
	}
	return false
}

func DropsResends(body io.Reader) []wire.Call {
	slots, last := wire.Slots{}, ""
	for chunk := range wire.Events[wire.Chunk](body) {
		for _, choice := range chunk.Choices {
			for _, tc := range choice.Delta.ToolCalls {
				if tc.ID != "" || tc.Function.Arguments != last {
					slots.Add(tc) // want lostcall equal-pieces
				}
				last = tc.Function.Arguments
			}
		}
	}
	return slots.Calls()
}

func TextOrCallsInAHistory(history []wire.Message) (turns []wire.Message) {
	for _, m := range history {
		if m.Content == "" && m.Role == "assistant" {
			continue
		}
		turns = append(turns, wire.Message{Role: m.Role, Content: m.Content, ToolCalls: m.ToolCalls, ToolCallID: m.ToolCallID}) // want lostcall one-call
	}
	return turns
}

// ReadsTheWrongMember is wrong on every witness, but has a place for the arguments that it never gives.
func ReadsTheWrongMember(body io.Reader) (calls []wire.Call) {
	type event struct {
		Type  string                      `json:"type"`
		Block wire.Block                  `json:"content_block"`
		Delta struct{ Type, Text string } `json:"delta"`
	}
	for e := range wire.Events[event](body) {
		if e.Block.Type == "tool_use" {
			calls = append(calls, wire.Call{ID: e.Block.ID, Name: e.Block.Name})
		} else if e.Delta.Type == "input_json_delta" {
			calls[len(calls)-1].Arguments += e.Delta.Text // want lostcall one-call
		}
	}
	return calls
}

func KeepsTheLastList(body io.Reader) []wire.Call {
	var reply struct{ Calls []wire.Call }
	for chunk := range wire.Events[wire.Generated](body) {
		var calls []wire.Call
		for _, part := range chunk.Candidates[0].Content.Parts {
			if fc := part.FunctionCall; fc != nil {
				calls = append(calls, wire.Call{Name: fc.Name, Arguments: string(fc.Args)})
			}
		}
		if len(calls) > 0 {
			reply.Calls = calls // want lostcall two-calls
		}
	}
	return reply.Calls
}
