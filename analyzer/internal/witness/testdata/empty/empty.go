// Package empty mishandles a call without arguments.
package empty

import (
	"cmp"
	"encoding/json"
	"io"

	"example.com/witness/wire"
)

func SkipsWhatDoesNotParse(body io.Reader, run func(wire.Call)) {
	slots := wire.Slots{}
	for event := range wire.Events[wire.Event](body) {
		slots.Add(fragment(event))
	}
	for _, call := range slots.Calls() {
		if call.Name != "" && json.Valid([]byte(call.Arguments)) { // want emptyargs no-arguments
			run(call)
		}
	}
}

func FillsIn(body io.Reader, run func(wire.Call)) {
	slots := wire.Slots{}
	for event := range wire.Events[wire.Event](body) {
		slots.Add(fragment(event))
	}
	for _, call := range slots.Calls() {
		if call.Name != "" && json.Valid([]byte(cmp.Or(call.Arguments, "{}"))) {
			run(call)
		}
	}
}

func fragment(event wire.Event) wire.ToolCall {
	if event.Type != "content_block_start" && event.Type != "content_block_delta" {
		return wire.ToolCall{Index: -1}
	}
	function := wire.Function{Name: event.Block.Name, Arguments: event.Delta.PartialJSON}
	return wire.ToolCall{Index: event.Index, ID: event.Block.ID, Function: function}
}

func NullInput(history []wire.Message) (blocks []wire.Block) {
	for _, m := range history {
		for _, tc := range m.ToolCalls {
			var input map[string]any
			_ = json.Unmarshal([]byte(tc.Function.Arguments), &input)
			blocks = append(blocks, wire.Block{Type: "tool_use", ID: tc.ID, Name: tc.Function.Name, Input: input}) // want emptyargs no-arguments
		}
		if m.Role == "tool" {
			blocks = append(blocks, wire.Block{Type: "tool_result", ToolUseID: m.ToolCallID, Content: m.Content})
		}
	}
	return blocks
}

// Signatures picks calls out of a history to look for loops, and builds no request.
func Signatures(history []wire.Message) (calls []wire.Call) {
	for _, m := range history {
		for _, tc := range m.ToolCalls {
			if m.Role == "assistant" && tc.Function.Arguments != "" {
				calls = append(calls, wire.Call{ID: tc.ID, Name: tc.Function.Name, Arguments: tc.Function.Arguments})
			}
		}
	}
	return calls
}

type Update struct{ Block *wire.Block }

// TellsTheProgram leaves Input nil in an event that need never be encoded.
func TellsTheProgram(body io.Reader, out chan<- Update) {
	slots := wire.Slots{}
	for event := range wire.Events[wire.Event](body) {
		slots.Add(fragment(event))
	}
	for _, call := range slots.Calls() {
		var input map[string]any
		if _ = json.Unmarshal([]byte(call.Arguments), &input); call.Name != "" {
			out <- Update{&wire.Block{Type: "tool_use", ID: call.ID, Name: call.Name, Input: input}}
		}
	}
}

// Request shows that the package's blocks are for a provider.
func Request(messages any) map[string]any {
	return map[string]any{"max_tokens": 99, "messages": messages}
}
