package mistakes

import (
	"maps"
	"slices"

	"github.com/toolcallvet/toolcallvet/assembler/internal/differential/testdata/mistakes/sdk"
)

// OverwritesArguments keeps only the last fragment.
func OverwritesArguments(stream *sdk.Stream) []ToolCall {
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
				slot.Arguments = tc.Function.Arguments
			}
		}
	}
	var calls []ToolCall
	for _, index := range slices.Sorted(maps.Keys(slots)) {
		calls = append(calls, *slots[index])
	}
	return calls
}
