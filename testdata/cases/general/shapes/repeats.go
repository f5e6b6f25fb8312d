package shapes

import "strings"

func addAll(texts map[int]string, fragments []ToolCall) {
	for _, tc := range fragments {
		if tc.Index != nil {
			texts[*tc.Index] += tc.Function.Arguments
		}
	}
}

func WrongListAddedTwice(chunk Chunk, texts map[int]string) {
	addAll(texts, chunk.Choices[0].Delta.ToolCalls)
	addAll(texts, chunk.Choices[0].Delta.ToolCalls) // want `replay: .* is added to .* a second time`
}

func RightListAddedToTwo(chunk Chunk, texts, copies map[int]string) {
	addAll(texts, chunk.Choices[0].Delta.ToolCalls)
	addAll(copies, chunk.Choices[0].Delta.ToolCalls)
}

func WrongEmptiedForEachPiece(chunk Chunk, texts map[int]*strings.Builder) {
	for _, tc := range chunk.Choices[0].Delta.ToolCalls {
		if tc.Index != nil {
			texts[*tc.Index].Reset() // want `fragment: .* is emptied before each piece is added`
			texts[*tc.Index].WriteString(tc.Function.Arguments)
		}
	}
}

func RightEmptiedForEachCall(chunk Chunk, texts map[int]*strings.Builder) {
	for _, tc := range chunk.Choices[0].Delta.ToolCalls {
		if tc.Index == nil {
			continue
		}
		if tc.ID != "" {
			texts[*tc.Index].Reset()
		}
		texts[*tc.Index].WriteString(tc.Function.Arguments)
	}
}

func WrongAnyKey(chunks <-chan Chunk, texts map[string]string) {
	for chunk := range chunks {
		for _, tc := range chunk.Choices[0].Delta.ToolCalls {
			if tc.ID != "" {
				texts[tc.ID] = ""
			}
			var newest string
			for id := range texts {
				newest = id
			}
			texts[newest] += tc.Function.Arguments // want `wrongindex: texts is keyed on id, whichever key`
		}
	}
}

type restored struct{ id, text string }

func RightIDPutBack(chunk Chunk, slots map[int]*restored) {
	for _, tc := range chunk.Choices[0].Delta.ToolCalls {
		if tc.Index == nil {
			continue
		}
		slot := slots[*tc.Index]
		before := slot.id
		if slot.id = tc.ID; slot.id == "" {
			slot.id = before
		}
		slot.text += tc.Function.Arguments
	}
}

type textDelta struct {
	Type        string `json:"type"`
	OutputIndex int    `json:"output_index"`
	Delta       string `json:"delta"`
}

func WrongCustomInputToOneSlot(events []textDelta, inputs map[int]string) {
	for _, event := range events {
		if event.Type == "response.custom_tool_call_input.delta" {
			inputs[0] += event.Delta // want `wrongindex: inputs is keyed on the constant 0`
		}
	}
}

func RightCustomInput(events []textDelta, inputs map[int]string) {
	for _, event := range events {
		if event.Type == "response.custom_tool_call_input.delta" {
			inputs[event.OutputIndex] += event.Delta
		}
	}
}

type valueSlot struct{ name, text string }

func WrongSeedInAValue(chunk Chunk, slots map[int]valueSlot) {
	for _, tc := range chunk.Choices[0].Delta.ToolCalls {
		if tc.Index == nil {
			continue
		}
		slot, ok := slots[*tc.Index]
		if !ok {
			slot = valueSlot{text: tc.Function.Arguments}
		}
		slot.text += tc.Function.Arguments // want `replay: slot.text starts with tc.Function.Arguments`
		slots[*tc.Index] = slot
	}
}

func merged(old, piece *ToolCall) *ToolCall {
	if old == nil {
		return piece
	}
	both := &ToolCall{ID: old.ID, Function: old.Function}
	both.Function.Arguments += piece.Function.Arguments
	return both
}

func RightSeedOrMerged(chunk Chunk, slots map[int]*ToolCall) {
	for _, tc := range chunk.Choices[0].Delta.ToolCalls {
		if tc.Index != nil {
			slots[*tc.Index] = merged(slots[*tc.Index], &tc)
		}
	}
}
