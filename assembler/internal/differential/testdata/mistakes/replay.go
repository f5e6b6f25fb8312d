package mistakes

import (
	"maps"
	"slices"

	"github.com/toolcallvet/toolcallvet/assembler/internal/differential/testdata/mistakes/sdk"
)

// SeedsAndAppends counts the first fragment twice.
func SeedsAndAppends(stream *sdk.Stream) []ToolCall {
	slots := map[int]*ToolCall{}
	for stream.Next() {
		for _, choice := range stream.Current().Choices {
			for _, tc := range choice.Delta.ToolCalls {
				if slots[tc.Index] == nil {
					slots[tc.Index] = &ToolCall{Arguments: tc.Function.Arguments}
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
	for _, index := range slices.Sorted(maps.Keys(slots)) {
		calls = append(calls, *slots[index])
	}
	return calls
}

// Refeeds passes the finished calls through their own accumulator again.
func Refeeds(stream *sdk.Stream) []ToolCall {
	slots := map[int]*sdk.ToolCallDelta{}
	for stream.Next() {
		for _, choice := range stream.Current().Choices {
			gather(choice.Delta.ToolCalls, slots)
		}
	}
	var finished []sdk.ToolCallDelta
	for _, index := range slices.Sorted(maps.Keys(slots)) {
		finished = append(finished, sdk.ToolCallDelta{Index: index, ID: slots[index].ID, Function: slots[index].Function})
	}
	return gather(finished, slots)
}

// gather adds deltas to slots, and returns their calls as they now stand.
func gather(deltas []sdk.ToolCallDelta, slots map[int]*sdk.ToolCallDelta) (calls []ToolCall) {
	for _, tc := range deltas {
		if slots[tc.Index] == nil {
			slots[tc.Index] = &sdk.ToolCallDelta{Index: tc.Index}
		}
		slot := slots[tc.Index]
		if tc.ID != "" {
			slot.ID = tc.ID
		}
		if tc.Function.Name != "" {
			slot.Function.Name = tc.Function.Name
		}
		slot.Function.Arguments += tc.Function.Arguments
		calls = append(calls, ToolCall{ID: slot.ID, Name: slot.Function.Name, Arguments: slot.Function.Arguments})
	}
	return calls
}
