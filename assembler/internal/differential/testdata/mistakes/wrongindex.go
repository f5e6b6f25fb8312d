package mistakes

import (
	"maps"
	"slices"

	"github.com/toolcallvet/toolcallvet/assembler/internal/differential/testdata/mistakes/sdk"
)

// KeyedOnPosition keys on the position in the chunk.
func KeyedOnPosition(stream *sdk.Stream) []ToolCall {
	slots := map[int]*ToolCall{}
	for stream.Next() {
		for _, choice := range stream.Current().Choices {
			for i, tc := range choice.Delta.ToolCalls {
				if slots[i] == nil {
					slots[i] = &ToolCall{}
				}
				slot := slots[i]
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
	for _, index := range slices.Sorted(maps.Keys(slots)) {
		calls = append(calls, *slots[index])
	}
	return calls
}
