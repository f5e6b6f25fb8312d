package mistakes

import "github.com/toolcallvet/toolcallvet/assembler/internal/differential/testdata/mistakes/sdk"

// CountsToLen loses calls when the indexes have gaps.
func CountsToLen(stream *sdk.Stream) []ToolCall {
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
	for i := 0; i < len(slots); i++ {
		if slot := slots[i]; slot != nil {
			calls = append(calls, *slot)
		}
	}
	return calls
}
