package relay

import "example.com/fixtures/cases/general/shapes"

// The project's own providers may have joined the calls before they get here.
func RightPile(chunks <-chan shapes.Chunk) (calls []shapes.ToolCall) {
	for chunk := range chunks {
		calls = append(calls, chunk.Choices[0].Delta.ToolCalls...)
	}
	return calls
}

func WrongIndexOmittedElsewhere(ev shapes.Event, number int) shapes.SparseChunk {
	call := shapes.SparseCall{
		Index:    number, // want `wrongindex: omitempty on SparseCall\.Index leaves index 0 off the wire`
		Function: shapes.Function{Arguments: ev.Delta.PartialJSON},
	}
	delta := shapes.SparseDelta{ToolCalls: []shapes.SparseCall{call}}
	return shapes.SparseChunk{Choices: []shapes.SparseChoice{{Delta: delta}}}
}
