package example

func ByPosition(stream <-chan Chunk) map[int]*ToolCall {
	calls := map[int]*ToolCall{}
	for chunk := range stream {
		if len(chunk.Choices) == 0 {
			continue
		}
		for i, fragment := range chunk.Choices[0].Delta.ToolCalls {
			call := calls[i]
			if call == nil {
				call = &ToolCall{ID: fragment.ID}
				calls[i] = call
			}
			if fragment.Function.Name != "" {
				call.Function.Name = fragment.Function.Name
			}
			call.Function.Arguments += fragment.Function.Arguments
		}
	}
	return calls
}
