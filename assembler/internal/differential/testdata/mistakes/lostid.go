package mistakes

import (
	"maps"
	"slices"

	"github.com/toolcallvet/toolcallvet/assembler/internal/differential/testdata/mistakes/sdk"
)

type gathered struct {
	Name, Arguments string
}

// NeverCapturesID rebuilds calls from slots that have no id.
func NeverCapturesID(stream *sdk.Stream) []ToolCall {
	slots := map[int]*gathered{}
	for stream.Next() {
		for _, choice := range stream.Current().Choices {
			for _, tc := range choice.Delta.ToolCalls {
				if slots[tc.Index] == nil {
					slots[tc.Index] = &gathered{}
				}
				slot := slots[tc.Index]
				if tc.Function.Name != "" {
					slot.Name = tc.Function.Name
				}
				slot.Arguments += tc.Function.Arguments
			}
		}
	}
	var calls []ToolCall
	for _, index := range slices.Sorted(maps.Keys(slots)) {
		calls = append(calls, ToolCall{Name: slots[index].Name, Arguments: slots[index].Arguments})
	}
	return calls
}

// OverwritesID takes the empty id of each later fragment.
func OverwritesID(stream *sdk.Stream) []ToolCall {
	slots := map[int]*ToolCall{}
	for stream.Next() {
		for _, choice := range stream.Current().Choices {
			for _, tc := range choice.Delta.ToolCalls {
				if slots[tc.Index] == nil {
					slots[tc.Index] = &ToolCall{}
				}
				slot := slots[tc.Index]
				slot.ID = tc.ID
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
