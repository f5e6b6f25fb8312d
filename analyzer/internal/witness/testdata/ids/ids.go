// Package ids makes up ids, or pairs results with them.
package ids

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"

	"example.com/witness/wire"
)

func FromTheName(body io.Reader) (calls []wire.Call) {
	for chunk := range wire.Events[wire.Generated](body) {
		for _, part := range chunk.Candidates[0].Content.Parts {
			if fc := part.FunctionCall; fc != nil {
				id := "call_" + fc.Name // want sameid no-ids
				calls = append(calls, wire.Call{ID: id, Name: fc.Name, Arguments: string(fc.Args)})
			}
		}
	}
	return calls
}

func FromACount(body io.Reader) (calls []wire.Call) {
	for chunk := range wire.Events[wire.Generated](body) {
		for _, part := range chunk.Candidates[0].Content.Parts {
			if fc := part.FunctionCall; fc != nil {
				calls = append(calls, wire.Call{ID: fmt.Sprint("call_", len(calls)), Name: fc.Name, Arguments: string(fc.Args)})
			}
		}
	}
	return calls
}

func FromUnknownCode(body io.Reader, newID func() string) (calls []wire.Call) {
	for chunk := range wire.Events[wire.Generated](body) {
		for _, part := range chunk.Candidates[0].Content.Parts {
			if fc := part.FunctionCall; fc != nil {
				calls = append(calls, wire.Call{ID: newID(), Name: fc.Name, Arguments: string(fc.Args)})
			}
		}
	}
	return calls
}

func AnswersTheLatest(history []wire.Message) (blocks []wire.Block) {
	latest := ""
	for _, m := range history {
		for _, tc := range m.ToolCalls {
			latest = tc.ID
			input := json.RawMessage(cmp.Or(tc.Function.Arguments, "{}"))
			blocks = append(blocks, wire.Block{Type: "tool_use", ID: tc.ID, Name: tc.Function.Name, Input: input})
		}
		if m.Role == "tool" {
			blocks = append(blocks, wire.Block{Type: "tool_result", ToolUseID: latest, Content: m.Content}) // want lostid two-calls
		}
	}
	return blocks
}
