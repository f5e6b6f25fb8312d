// Package quirks meets what only some servers send.
package quirks

import (
	"errors"
	"io"

	"example.com/witness/wire"
)

func FlushesAtEachFinish(body io.Reader, run func(wire.Call)) {
	slots := wire.Slots{}
	for chunk := range wire.Events[wire.Chunk](body) {
		for _, choice := range chunk.Choices {
			for _, tc := range choice.Delta.ToolCalls {
				slots.Add(tc)
			}
			if choice.FinishReason != "" {
				for _, call := range slots.Calls() { // want replay finish-again
					run(call)
				}
			}
		}
	}
}

type Last struct {
	Calls []wire.Call
	Done  bool
}

// EndsTwice does no harm to a consumer that stops at the first end.
func EndsTwice(body io.Reader, out chan<- Last) {
	slots := wire.Slots{}
	for chunk := range wire.Events[wire.Chunk](body) {
		for _, choice := range chunk.Choices {
			for _, tc := range choice.Delta.ToolCalls {
				slots.Add(tc)
			}
			if choice.FinishReason != "" {
				out <- Last{slots.Calls(), true} // want strict replay finish-again
			}
		}
	}
}

func WantsChoices(body io.Reader) ([]wire.Call, error) {
	slots := wire.Slots{}
	for chunk := range wire.Events[wire.Chunk](body) {
		if len(chunk.Choices) == 0 { // want lostcall no-choices
			return nil, errors.New("no choices")
		}
		for _, tc := range chunk.Choices[0].Delta.ToolCalls {
			slots.Add(tc)
		}
	}
	return slots.Calls(), nil
}
