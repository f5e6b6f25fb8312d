// Package protocol converts streams to another format.
package protocol

import (
	"encoding/json"
	"fmt"
	"io"

	"example.com/witness/wire"
)

func send(w io.Writer, reason string, calls ...wire.ToolCall) {
	data, _ := json.Marshal(wire.Chunk{Choices: []wire.Choice{{Delta: wire.Message{ToolCalls: calls}, FinishReason: reason}}})
	fmt.Fprintf(w, "data: %s\n\n", data)
}

func entry(index int, id, name, text string) wire.ToolCall {
	return wire.ToolCall{Index: index, ID: id, Function: wire.Function{Name: name, Arguments: text}}
}

func BlockIndex(w io.Writer, body io.Reader) {
	for event := range wire.Events[wire.Event](body) {
		if event.Block.Type == "tool_use" || event.Delta.PartialJSON != "" {
			send(w, "", entry(event.Index, event.Block.ID, event.Block.Name, event.Delta.PartialJSON)) // want protocol text-first
		}
	}
}

func Counts(w io.Writer, body io.Reader) {
	index := -1
	for event := range wire.Events[wire.Event](body) {
		if event.Block.Type == "tool_use" {
			index++
		}
		if event.Block.Type == "tool_use" || event.Delta.PartialJSON != "" {
			send(w, "", entry(index, event.Block.ID, event.Block.Name, event.Delta.PartialJSON))
		}
	}
}

type Converter struct{ calls int }

func (c *Converter) ForgetfulChunk(w io.Writer, chunk wire.Generated) {
	before := c.calls
	c.sendCalls(w, chunk.Candidates[0].Content.Parts)
	if chunk.Candidates[0].FinishReason != "" {
		send(w, reason(c.calls > before)) // want protocol one-call
	}
}

func (c *Converter) Chunk(w io.Writer, chunk wire.Generated) {
	c.sendCalls(w, chunk.Candidates[0].Content.Parts)
	if chunk.Candidates[0].FinishReason != "" {
		send(w, reason(c.calls > 0))
	}
}

func (c *Converter) sendCalls(w io.Writer, parts []wire.Part) {
	for _, part := range parts {
		if fc := part.FunctionCall; fc != nil {
			send(w, "", entry(c.calls, fmt.Sprint("call_", c.calls), fc.Name, string(fc.Args)))
			c.calls++
		}
	}
}

func reason(sawCall bool) string {
	if sawCall {
		return "tool_calls"
	}
	return "stop"
}

// Relay passes on an index that starts at 1, or the reason "stop", as it was sent.
func Relay(w io.Writer, body io.Reader) {
	for chunk := range wire.Events[wire.Chunk](body) {
		for _, choice := range chunk.Choices {
			send(w, choice.FinishReason, choice.Delta.ToolCalls...)
		}
	}
}

type Completion struct {
	Choices []Outcome `json:"choices"`
}

type Outcome struct {
	Message      wire.Message `json:"message"`
	FinishReason string       `json:"finish_reason"`
}

func AlwaysStops(reply wire.Generated) Completion {
	if reply.Candidates[0].FinishReason != "STOP" {
		return Completion{}
	}
	return Completion{[]Outcome{{message(reply), reason(false)}}} // want protocol one-call
}

func TellsOfCalls(reply wire.Generated) Completion {
	return Completion{[]Outcome{{message(reply), reason(len(message(reply).ToolCalls) > 0)}}}
}

func message(reply wire.Generated) (m wire.Message) {
	for i, part := range reply.Candidates[0].Content.Parts {
		if fc := part.FunctionCall; fc != nil {
			m.ToolCalls = append(m.ToolCalls, entry(i, fmt.Sprint("call_", i), fc.Name, string(fc.Args)))
		}
	}
	return m
}

// KeepsThePlaceholder is wrong on every witness, and a client of chat chunks has no other way to read it.
func KeepsThePlaceholder(w io.Writer, body io.Reader) {
	for event := range wire.Events[wire.Event](body) {
		if event.Block.Type == "tool_use" {
			send(w, "", entry(0, event.Block.ID, event.Block.Name, "{}")) // want replay one-call
		} else if event.Delta.PartialJSON != "" {
			send(w, "", entry(0, "", "", event.Delta.PartialJSON))
		}
	}
}

type Answer struct {
	Content    []wire.Block `json:"content"`
	StopReason string       `json:"stop_reason"`
}

func AlwaysEndsTheTurn(reply wire.Generated) Answer {
	answer := Answer{StopReason: "end_turn"} // want protocol one-call
	for i, part := range reply.Candidates[0].Content.Parts {
		if fc := part.FunctionCall; fc != nil {
			answer.Content = append(answer.Content, wire.Block{Type: "tool_use", ID: fmt.Sprint("toolu_", i), Name: fc.Name, Input: fc.Args})
		}
	}
	return answer
}

// RelaysTwoTurns numbers each reply's blocks from 0, as it was sent them.
func RelaysTwoTurns(open func() io.Reader, out chan<- wire.Event) {
	for range 2 {
		for event := range wire.Events[wire.Event](open()) {
			if event.Type != "content_block_delta" || event.Delta.PartialJSON != "" {
				out <- event
			}
		}
	}
}
