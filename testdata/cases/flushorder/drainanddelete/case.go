package drainanddelete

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

func Dispatch(in <-chan Chunk, out chan<- *Call) {
	defer close(out)
	waiting := map[int]*Call{}
	for chunk := range in {
		for _, choice := range chunk.Choices {
			for _, d := range choice.Delta.ToolCalls {
				if c, ok := waiting[d.Index]; ok {
					c.Arguments += d.Function.Arguments
				} else {
					waiting[d.Index] = &Call{d.ID, d.Function.Name, d.Function.Arguments}
				}
			}
			if choice.FinishReason == "" {
				continue
			}
			for index, call := range waiting { // want `flushorder: calls leave the map waiting in random order`
				out <- call
				delete(waiting, index)
			}
		}
	}
}
