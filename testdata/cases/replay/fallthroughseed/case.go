package fallthroughseed

import (
	"iter"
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

type Call struct {
	ID        string
	Name      string
	Arguments string
}

func Fold(chunks iter.Seq[Chunk]) []*Call {
	var calls []*Call
	known := map[int]*Call{}
	for chunk := range chunks {
		for _, choice := range chunk.Choices {
			for _, d := range choice.Delta.ToolCalls {
				switch {
				case known[d.Index] == nil:
					known[d.Index] = &Call{ID: d.ID, Name: d.Function.Name, Arguments: d.Function.Arguments}
					calls = append(calls, known[d.Index])
					fallthrough
				default:
					known[d.Index].Arguments += d.Function.Arguments // want `replay: known\[d\.Index\]\.Arguments starts with d\.Function\.Arguments \(line \d+\) and then gets it again`
				}
			}
		}
	}
	return calls
}
