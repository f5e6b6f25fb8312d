// Package agent is correct code, into which the editor tests type mistakes.
package agent

import "encoding/json"

// Collect joins the fragments of a streamed reply into whole calls.
func Collect(stream *json.Decoder) (map[int]*ToolCall, error) {
	calls := map[int]*ToolCall{}
	for stream.More() {
		var delta Delta
		if err := stream.Decode(&delta); err != nil {
			return nil, err
		}
		for _, part := range delta.ToolCalls {
			i := part.Index
			if calls[i] == nil {
				calls[i] = &ToolCall{ID: part.ID, Name: part.Function.Name}
			}
			calls[i].Arguments += part.Function.Arguments
		}
	}
	return calls, nil
}

// A Delta is one chunk of the reply.
type Delta struct {
	Content   string `json:"content"`
	ToolCalls []struct {
		Index    int    `json:"index"`
		ID       string `json:"id"`
		Function struct {
			Name      string `json:"name"`
			Arguments string `json:"arguments"`
		} `json:"function"`
	} `json:"tool_calls"`
}

// A ToolCall is ready to run.
type ToolCall struct {
	ID, Name, Arguments string
}
