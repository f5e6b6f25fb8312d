package shapes

import (
	"encoding/json"
	"fmt"
	"io"
)

func WrongFinished(chunks <-chan Chunk, out chan<- Notice) {
	for chunk := range chunks {
		for _, tc := range chunk.Choices[0].Delta.ToolCalls {
			out <- Notice{ToolID: tc.ID, ToolName: tc.Function.Name, ToolInput: json.RawMessage(tc.Function.Arguments)} // want `fragment: every fragment goes out as a finished call, with tc\.Function\.Arguments, one piece of the arguments, for its JSON` `wrongindex: fragments are forwarded as Notice, which has no index`
		}
	}
}

func WrongNumberedIDs(lines <-chan Line, out chan<- Notice) {
	for line := range lines {
		for i, tc := range line.Message.ToolCalls {
			out <- Notice{ToolID: fmt.Sprintf("call_%d", i), ToolName: tc.Function.Name, ToolInput: tc.Function.Arguments} // want `lostid: the id is made from i, which restarts with each chunk`
		}
	}
}

func RightNumberedIDsOfAReply(open func() io.Reader) (out []Notice) {
	for range 3 {
		var reply Line
		if body, _ := io.ReadAll(open()); json.Unmarshal(body, &reply) != nil {
			continue
		}
		for i, tc := range reply.Message.ToolCalls {
			out = append(out, Notice{ToolID: fmt.Sprintf("call_%d", i), ToolName: tc.Function.Name, ToolInput: tc.Function.Arguments})
		}
		break
	}
	return out
}

func WrongEmptiedList(lines <-chan Line) (calls []Function) {
	for line := range lines {
		if len(line.Message.ToolCalls) > 0 {
			calls = calls[:0] // want `fragment: calls is emptied for each chunk that has calls`
			for _, tc := range line.Message.ToolCalls {
				calls = append(calls, Function{Name: tc.Function.Name, Arguments: string(tc.Function.Arguments)})
			}
		}
	}
	return calls
}

type Queue struct{ pending []Function }

func (q *Queue) RightListForOneChunk(line Line) {
	batch := make([]Function, len(line.Message.ToolCalls))
	for i, tc := range line.Message.ToolCalls {
		batch[i] = Function{Name: tc.Function.Name, Arguments: string(tc.Function.Arguments)}
	}
	q.pending = batch
}

func RightFilledInPlace(history []ToolCall) []ToolCall {
	out := make([]ToolCall, len(history))
	for i, tc := range history {
		out[i] = ToolCall{ID: tc.ID}
		out[i].Function.Name = tc.Function.Name
		out[i].Function.Arguments = tc.Function.Arguments
	}
	return out
}

type ToolCallDelta struct {
	Index int `json:"index"`
	Args  string
}

func apply(args map[int]string, index int, piece ToolCallDelta) { args[index] += piece.Args }

func RightIndexBeside(events <-chan Event, args map[int]string) {
	for event := range events {
		apply(args, event.Index, ToolCallDelta{Args: event.Delta.PartialJSON})
	}
}

func RightClone(history []ToolCall) []ToolCall {
	out := make([]ToolCall, len(history))
	for i, tc := range history {
		out[i] = tc
		out[i].Function = Function{Name: tc.Function.Name, Arguments: tc.Function.Arguments}
	}
	return out
}

func RightKnownToHaveNoID(history []ToolCall) (out []ToolCall) {
	for _, tc := range history {
		if tc.ID == "" {
			out = append(out, ToolCall{Function: tc.Function})
		}
	}
	return out
}

type Policy interface{ Allows(ToolCall) bool }

func RightOnlyForACheck(history []ToolCall, policy Policy) (refused []string) {
	for _, tc := range history {
		if !policy.Allows(ToolCall{Function: tc.Function}) {
			refused = append(refused, tc.ID)
		}
	}
	return refused
}

func WrongMapWithoutIndex(events <-chan Event, send func(map[string]any)) {
	for event := range events {
		piece := map[string]any{"function": map[string]any{"arguments": event.Delta.PartialJSON}} // want `wrongindex: the fragment goes out with no "index"`
		send(map[string]any{"delta": map[string]any{"tool_calls": []any{piece}}})
	}
}

type StreamChunk struct {
	Done      bool
	ToolCalls []Function
}

func RightCallsOfTheLastChunk(chunks <-chan StreamChunk, out chan<- ToolCallDelta) {
	for chunk := range chunks {
		if chunk.Done {
			for i, call := range chunk.ToolCalls {
				out <- ToolCallDelta{Index: i, Args: call.Arguments}
			}
		}
	}
}

type ArgumentsEvent struct {
	Type   string `json:"type"`
	ItemID string `json:"item_id"`
	Delta  string `json:"delta"`
}

type PieceDelta struct {
	Index     int `json:"index"`
	ID        string
	Arguments string
}

func RightEveryPieceHasAnID(events <-chan ArgumentsEvent, out chan<- PieceDelta) {
	for event := range events {
		if event.Type == "response.function_call_arguments.delta" {
			out <- PieceDelta{ID: event.ItemID, Arguments: event.Delta}
		}
	}
}

func RightAppendedThenFilled(history []ToolCall) (out []ToolCall) {
	for i, tc := range history {
		out = append(out, ToolCall{ID: tc.ID})
		out[i].Function.Name = tc.Function.Name
		out[i].Function.Arguments = tc.Function.Arguments
	}
	return out
}

func RightUnquoted(kind string, event map[string]json.RawMessage) (piece string) {
	if kind == "response.function_call_arguments.delta" {
		_ = json.Unmarshal(event["delta"], &piece)
	}
	return piece
}

type AgentEvent struct{ ToolCall *Function }

func WrongConstantForEachEvent(event AgentEvent) ToolCallDelta {
	return ToolCallDelta{Index: 0, Args: event.ToolCall.Arguments} // want `wrongindex: the outgoing index is 0, a constant`
}

func RightOneEventWithAllCalls(events *json.Decoder, out chan<- ToolCallDelta) {
	for events.More() {
		var event struct {
			ToolCalls []Function `json:"tool_calls"`
		}
		if events.Decode(&event) != nil {
			return
		}
		for i, call := range event.ToolCalls {
			out <- ToolCallDelta{Index: i, Args: call.Arguments}
		}
	}
}

func RightPieceUnderEitherName(kind string, event map[string]string, out chan<- ToolCallDelta, index int) {
	if kind == "response.function_call_arguments.delta" {
		out <- ToolCallDelta{Index: index, Args: event["delta"] + event["arguments"]}
	}
}

type ParsedToolCall struct{ ID, Name, Arguments string }

func RightParsedFromText(parsed []ParsedToolCall) (out []ToolCall) {
	for _, call := range parsed {
		out = append(out, ToolCall{ID: "", Function: Function{Name: call.Name, Arguments: call.Arguments}})
	}
	return out
}

func RightMadeHereWithoutIDs(names []string, args string) (out []ToolCall) {
	var parsed []ParsedToolCall
	for _, name := range names {
		parsed = append(parsed, ParsedToolCall{Name: name, Arguments: args})
	}
	for _, call := range parsed {
		out = append(out, ToolCall{Function: Function{Name: call.Name, Arguments: call.Arguments}})
	}
	return out
}

type Invocation struct{ ToolCallID, Name, Args string }

func WrongNoIDAnywhere(history []ToolCall) (runs []Invocation) {
	for _, tc := range history {
		runs = append(runs, Invocation{Name: tc.Function.Name, Args: tc.Function.Arguments}) // want `lostid: the call is rebuilt without tc.ID`
	}
	return runs
}

func RightIDsInAListBeside(history []ToolCall) (runs []Invocation, ids []string) {
	for _, tc := range history {
		runs = append(runs, Invocation{Name: tc.Function.Name, Args: tc.Function.Arguments})
		ids = append(ids, tc.ID)
	}
	return runs, ids
}
