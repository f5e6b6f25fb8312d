package mapkeypresent

// Aggregate folds streamed deltas into the tool_calls of a non-streamed reply.

func Aggregate(deltas []map[string]any) []map[string]any {
	var calls []map[string]any
	byIndex := map[float64]map[string]any{}
	for _, delta := range deltas {
		entries, _ := delta["tool_calls"].([]any)
		for _, e := range entries {
			tc, _ := e.(map[string]any)
			index, _ := tc["index"].(float64)
			call, ok := byIndex[index]
			if !ok {
				call = map[string]any{"type": "function", "function": map[string]string{}}
				byIndex[index] = call
				calls = append(calls, call)
			}
			if id, ok := tc["id"].(string); ok {
				call["id"] = id // want `lostid: every fragment overwrites call\["id"\], and all but the first have an empty tc\["id"\]`
			}
			src, _ := tc["function"].(map[string]any)
			dst := call["function"].(map[string]string)
			if name, _ := src["name"].(string); name != "" {
				dst["name"] = name
			}
			args, _ := src["arguments"].(string)
			dst["arguments"] += args
		}
	}
	return calls
}
