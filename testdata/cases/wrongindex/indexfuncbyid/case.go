package indexfuncbyid

import (
	"iter"
	"slices"
)

type Chunk struct {
	Choices []Choice `json:"choices"`
}

type Choice struct {
	Delta        Delta  `json:"delta"`
	FinishReason string `json:"finish_reason"`
}

type Delta struct {
	Content   string      `json:"content"`
	ToolCalls []CallDelta `json:"tool_calls"`
}

type CallDelta struct {
	Index    int    `json:"index"`
	ID       string `json:"id"`
	Function struct {
		Name      string `json:"name"`
		Arguments string `json:"arguments"`
	} `json:"function"`
}

type ToolCall struct{ ID, Name, Arguments string }

func Gather(chunks iter.Seq[Chunk]) []ToolCall {
	var calls []ToolCall
	for chunk := range chunks {
		for _, choice := range chunk.Choices {
			for _, d := range choice.Delta.ToolCalls {
				at := slices.IndexFunc(calls, func(c ToolCall) bool { return c.ID == d.ID })
				if at < 0 {
					at = len(calls)
					calls = append(calls, ToolCall{ID: d.ID, Name: d.Function.Name})
				}
				calls[at].Arguments += d.Function.Arguments // want `wrongindex: calls is keyed on d\.ID, which only a call's first fragment has`
			}
		}
	}
	return calls
}
