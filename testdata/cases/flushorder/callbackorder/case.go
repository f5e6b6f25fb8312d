package callbackorder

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

type Call struct{ ID, Name, Arguments string }

type Dispatcher struct {
	heads  map[int]Call
	bodies map[int]string
	onCall func(Call)
}

func NewDispatcher(onCall func(Call)) *Dispatcher {
	return &Dispatcher{heads: map[int]Call{}, bodies: map[int]string{}, onCall: onCall}
}

func (d *Dispatcher) Handle(chunk Chunk) {
	for _, choice := range chunk.Choices {
		for _, tc := range choice.Delta.ToolCalls {
			if tc.ID != "" {
				d.heads[tc.Index] = Call{ID: tc.ID, Name: tc.Function.Name}
			}
			d.bodies[tc.Index] += tc.Function.Arguments
		}
		if choice.FinishReason == "" {
			continue
		}
		for index := range d.heads { // want `flushorder: calls leave the map d\.heads in random order`
			call := d.heads[index]
			call.Arguments = d.bodies[index]
			d.onCall(call)
		}
		clear(d.heads)
		clear(d.bodies)
	}
}
