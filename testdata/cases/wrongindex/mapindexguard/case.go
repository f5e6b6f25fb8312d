package mapindexguard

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

func encodeDelta(d Delta) map[string]any {
	var entries []map[string]any
	for _, tc := range d.ToolCalls {
		fn := map[string]any{"arguments": tc.Function.Arguments}
		entry := map[string]any{"function": fn}
		if tc.Index != 0 { // want `wrongindex: tc\.Index is copied only when it is not 0`
			entry["index"] = tc.Index
		}
		if tc.ID != "" {
			entry["id"] = tc.ID
		}
		if tc.Function.Name != "" {
			fn["name"] = tc.Function.Name
		}
		entries = append(entries, entry)
	}
	return map[string]any{"content": d.Content, "tool_calls": entries}
}

func Rebrand(model string, in <-chan Chunk, emit func(map[string]any)) {
	for chunk := range in {
		for _, c := range chunk.Choices {
			emit(map[string]any{"model": model, "choices": []any{map[string]any{"index": 0, "delta": encodeDelta(c.Delta)}}})
		}
	}
}
