package searchedposition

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

type Entry struct {
	seq          int
	CallID, Tool string
	Raw          []byte
}

type Turn struct{ Entries []*Entry }

func (t *Turn) lookup(seq int) *Entry {
	for _, e := range t.Entries {
		if e.seq == seq {
			return e
		}
	}
	e := &Entry{seq: seq}
	t.Entries = append(t.Entries, e)
	return e
}

func (t *Turn) Drain(chunks <-chan Chunk) {
	for chunk := range chunks {
		for _, choice := range chunk.Choices {
			for i, d := range choice.Delta.ToolCalls {
				e := t.lookup(i)
				if d.ID != "" {
					e.CallID = d.ID
				}
				if d.Function.Name != "" {
					e.Tool = d.Function.Name
				}
				e.Raw = append(e.Raw, d.Function.Arguments...) // want `wrongindex: t\.Entries is keyed on i, the position in the chunk`
			}
		}
	}
}
