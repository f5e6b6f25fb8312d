package announcedtwice

import (
	"cmp"
	"maps"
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

type Call struct{ ID, Name, Args string }

type assembler map[int]Call

func (a assembler) add(d CallDelta) {
	c := a[d.Index]
	c.ID = cmp.Or(d.ID, c.ID)
	c.Name = cmp.Or(d.Function.Name, c.Name)
	c.Args += d.Function.Arguments
	a[d.Index] = c
}

func Watch(chunks <-chan Chunk, started func(tool string)) []Call {
	acc := assembler{}
	for chunk := range chunks {
		for _, choice := range chunk.Choices {
			for _, d := range choice.Delta.ToolCalls {
				if d.Function.Name != "" {
					acc.add(d)
					started(d.Function.Name)
				}
				acc.add(d) // want `replay: d\.Function\.Arguments is appended to c\.Args a second time`
			}
		}
	}
	var calls []Call
	for _, i := range slices.Sorted(maps.Keys(acc)) {
		calls = append(calls, acc[i])
	}
	return calls
}
