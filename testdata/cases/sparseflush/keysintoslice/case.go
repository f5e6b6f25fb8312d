package keysintoslice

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

func flatten(byIndex map[int]*Call) []Call {
	out := make([]Call, len(byIndex))
	for i, c := range byIndex { // want `sparseflush: the keys of byIndex subscript a slice of its length, which panics when indexes start at 1 or skip`
		if i >= 0 && i < len(out) {
			out[i] = *c
		}
	}
	return out
}

func Collect(chunks <-chan Chunk) []Call {
	byIndex := map[int]*Call{}
	for chunk := range chunks {
		for _, choice := range chunk.Choices {
			for _, d := range choice.Delta.ToolCalls {
				if c, ok := byIndex[d.Index]; ok {
					c.Args += d.Function.Arguments
					continue
				}
				byIndex[d.Index] = &Call{ID: d.ID, Name: d.Function.Name, Args: d.Function.Arguments}
			}
		}
	}
	return flatten(byIndex)
}
