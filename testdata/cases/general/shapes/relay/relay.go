package relay

import "example.com/fixtures/cases/general/shapes"

// The project's own providers may have joined the calls before they get here.
func RightPile(chunks <-chan shapes.Chunk) (calls []shapes.ToolCall) {
	for chunk := range chunks {
		calls = append(calls, chunk.Choices[0].Delta.ToolCalls...)
	}
	return calls
}
