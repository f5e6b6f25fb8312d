package derefinaccessor

type Chunk struct {
	Choices []struct {
		Delta struct {
			ToolCalls []*piece `json:"tool_calls"`
		} `json:"delta"`
	} `json:"choices"`
}

type piece struct {
	Index    *int   `json:"index"`
	ID       string `json:"id"`
	Function *struct {
		Name      string `json:"name"`
		Arguments string `json:"arguments"`
	} `json:"function"`
}

func (p *piece) slot() int { return *p.Index } // want `unsafeindex: p\.Index is dereferenced with no nil test`

type Call struct{ ID, Name, Args string }

func Join(chunks <-chan Chunk) []*Call {
	var calls []*Call
	slots := map[int]*Call{}
	for chunk := range chunks {
		for _, choice := range chunk.Choices {
			for _, p := range choice.Delta.ToolCalls {
				if p == nil || p.Function == nil {
					continue
				}
				n := p.slot()
				if slots[n] == nil {
					slots[n] = &Call{ID: p.ID, Name: p.Function.Name}
					calls = append(calls, slots[n])
				}
				slots[n].Args += p.Function.Arguments
			}
		}
	}
	return calls
}
