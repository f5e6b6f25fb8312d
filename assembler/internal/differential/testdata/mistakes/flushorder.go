package mistakes

import "github.com/toolcallvet/toolcallvet/assembler/internal/differential/testdata/mistakes/sdk"

// FlushesInMapOrder returns the calls in random order.
func FlushesInMapOrder(stream *sdk.Stream) []ToolCall {
	slots := map[int]*ToolCall{}
	for stream.Next() {
		for _, choice := range stream.Current().Choices {
			for _, tc := range choice.Delta.ToolCalls {
				if slots[tc.Index] == nil {
					slots[tc.Index] = &ToolCall{}
				}
				slot := slots[tc.Index]
				if tc.ID != "" {
					slot.ID = tc.ID
				}
				if tc.Function.Name != "" {
					slot.Name = tc.Function.Name
				}
				slot.Arguments += tc.Function.Arguments
			}
		}
	}
	var calls []ToolCall
	for _, slot := range slots {
		calls = append(calls, *slot)
	}
	return calls
}
