package constructorseeds

import (
	"bytes"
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

type Draft struct {
	ID, Name string
	Body     *bytes.Buffer
}

func newDraft(d CallDelta) *Draft {
	return &Draft{ID: d.ID, Name: d.Function.Name, Body: bytes.NewBufferString(d.Function.Arguments)}
}

func (d *Draft) write(s string) { d.Body.WriteString(s) } // want `replay: d\.Body starts with d\.Function\.Arguments \(line \d+\) and then gets it again`

func Drafts(chunks iter.Seq[Chunk]) []*Draft {
	var list []*Draft
	open := map[int]*Draft{}
	for chunk := range chunks {
		for _, choice := range chunk.Choices {
			for _, d := range choice.Delta.ToolCalls {
				if open[d.Index] == nil {
					open[d.Index] = newDraft(d)
					list = append(list, open[d.Index])
				}
				open[d.Index].write(d.Function.Arguments)
			}
		}
	}
	return list
}
