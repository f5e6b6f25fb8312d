package shapes

import "strings"

func RightCopiedAfterTheStream(chunks <-chan Chunk, show func(Notice)) {
	var current *ToolCall
	for chunk := range chunks {
		for _, tc := range chunk.Choices[0].Delta.ToolCalls {
			if tc.ID != "" {
				current = &ToolCall{ID: tc.ID, Function: Function{Name: tc.Function.Name}}
			} else if current != nil {
				current.Function.Arguments += tc.Function.Arguments // want `wrongindex: .* goes to the latest call`
			}
		}
	}
	if current != nil {
		show(Notice{ToolID: current.ID, ToolName: current.Function.Name})
	}
}

type argumentsEvent struct {
	Type        string `json:"type"`
	OutputIndex int    `json:"output_index"`
	Delta       string `json:"delta"`
	Arguments   string `json:"arguments"`
}

type argumentsDelta struct {
	Index     int
	Arguments string
}

func RightRemainder(events <-chan argumentsEvent, sent map[int]string, out chan<- argumentsDelta) {
	for ev := range events {
		switch ev.Type {
		case "response.function_call_arguments.delta":
			sent[ev.OutputIndex] += ev.Delta
			out <- argumentsDelta{ev.OutputIndex, ev.Delta}
		case "response.function_call_arguments.done":
			out <- argumentsDelta{ev.OutputIndex, strings.TrimPrefix(ev.Arguments, sent[ev.OutputIndex])}
		}
	}
}

func WrongTrimmedWhole(events <-chan argumentsEvent, sent map[int]string, out chan<- argumentsDelta) {
	for ev := range events {
		switch ev.Type {
		case "response.function_call_arguments.delta":
			sent[ev.OutputIndex] += ev.Delta
			out <- argumentsDelta{ev.OutputIndex, ev.Delta}
		case "response.function_call_arguments.done":
			out <- argumentsDelta{ev.OutputIndex, strings.TrimSpace(ev.Arguments)} // want `replay: ev\.Arguments is the whole`
		}
	}
}

func RightTextToCount(chunk Chunk, counted *strings.Builder) {
	for _, tc := range chunk.Choices[0].Delta.ToolCalls {
		counted.WriteString(tc.ID)
		counted.WriteString(tc.Function.Name)
		counted.WriteString(tc.Function.Arguments)
	}
}

type PlainCall struct {
	ID       string
	Function Function
}

type PlainChunk struct{ Choices []PlainChoice }

type PlainChoice struct {
	Delta struct{ ToolCalls []PlainCall }
}

func RightWholeCallsNeedNoIndex(lines <-chan Line, newID func() string, out chan<- PlainChunk) {
	for line := range lines {
		var choice PlainChoice
		for _, tc := range line.Message.ToolCalls {
			function := Function{Name: tc.Function.Name, Arguments: string(tc.Function.Arguments)}
			choice.Delta.ToolCalls = append(choice.Delta.ToolCalls, PlainCall{ID: newID(), Function: function})
		}
		out <- PlainChunk{Choices: []PlainChoice{choice}}
	}
}

// The types of a chunk that package relay fills, and that others encode.
type (
	SparseCall struct {
		Index    int      `json:"index,omitempty"`
		Function Function `json:"function"`
	}
	SparseDelta struct {
		ToolCalls []SparseCall `json:"tool_calls"`
	}
	SparseChoice struct {
		Delta SparseDelta `json:"delta"`
	}
	SparseChunk struct {
		Choices []SparseChoice `json:"choices"`
	}
)

func RightEmptiedThenLoaded(chunk Chunk, inputs map[int]map[string]any) {
	for _, tc := range chunk.Choices[0].Delta.ToolCalls {
		if tc.Index == nil {
			continue
		}
		text := ""
		if earlier, ok := inputs[*tc.Index]["raw"].(string); ok {
			text = earlier
		}
		text += tc.Function.Arguments
		inputs[*tc.Index]["raw"] = text
	}
}
