package skipsnameless

type Call struct{ ID, Name, Arguments string }

type Builder struct {
	Calls   []*Call
	byIndex map[int]*Call
}

func (b *Builder) Add(chunk map[string]any) {
	choices, _ := chunk["choices"].([]any)
	if len(choices) == 0 {
		return
	}
	choice, _ := choices[0].(map[string]any)
	delta, _ := choice["delta"].(map[string]any)
	entries, _ := delta["tool_calls"].([]any)
	for _, raw := range entries {
		entry, _ := raw.(map[string]any)
		fn, _ := entry["function"].(map[string]any)
		name, _ := fn["name"].(string)
		if name == "" {
			continue
		}
		index, _ := entry["index"].(float64)
		call := b.byIndex[int(index)]
		if call == nil {
			id, _ := entry["id"].(string)
			call = &Call{ID: id, Name: name}
			b.byIndex[int(index)] = call
			b.Calls = append(b.Calls, call)
		}
		if text, ok := fn["arguments"].(string); ok { // want `fragment: fn\["arguments"\] is read only when fn\["name"\] is not empty, as it is in a call's first fragment alone`
			call.Arguments += text
		}
	}
}

func NewBuilder() *Builder { return &Builder{byIndex: map[int]*Call{}} }
