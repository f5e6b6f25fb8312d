package example

func JoiningNames(stream <-chan Chunk) map[int]*ToolCall {
	calls := map[int]*ToolCall{}
	for chunk := range stream {
		if len(chunk.Choices) == 0 {
			continue
		}
		for _, fragment := range chunk.Choices[0].Delta.ToolCalls {
			call := calls[fragment.Index]
			if call == nil {
				call = &ToolCall{ID: fragment.ID}
				calls[fragment.Index] = call
			}
			call.Function.Name += fragment.Function.Name
			call.Function.Arguments += fragment.Function.Arguments
		}
	}
	return calls
}
