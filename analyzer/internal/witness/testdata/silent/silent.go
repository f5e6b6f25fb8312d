// Package silent is right, or rests on something unknown.
package silent

import (
	"errors"
	"io"
	"strings"
	"sync"

	"example.com/witness/wire"
)

func read(body io.Reader, each func(wire.Slots)) wire.Slots {
	slots := wire.Slots{}
	for chunk := range wire.Events[wire.Chunk](body) {
		for _, choice := range chunk.Choices {
			for _, tc := range choice.Delta.ToolCalls {
				slots.Add(tc)
				each(slots)
			}
		}
	}
	return slots
}

func Snapshots(body io.Reader, show func([]wire.Call)) {
	for chunk, slots := range pairs(body) {
		if len(chunk.Choices) > 0 && len(chunk.Choices[0].Delta.ToolCalls) > 0 {
			show(slots.Calls())
		}
	}
}

func pairs(body io.Reader) func(func(wire.Chunk, wire.Slots) bool) {
	return func(yield func(wire.Chunk, wire.Slots) bool) {
		slots := wire.Slots{}
		for chunk := range wire.Events[wire.Chunk](body) {
			for _, choice := range chunk.Choices {
				for _, tc := range choice.Delta.ToolCalls {
					slots.Add(tc)
				}
			}
			if !yield(chunk, slots) {
				return
			}
		}
	}
}

func Concurrently(body io.Reader, run func(wire.Call)) {
	var group sync.WaitGroup
	for _, call := range read(body, func(wire.Slots) {}) {
		group.Go(func() { run(*call) })
	}
	group.Wait()
}

func AsksUnknownCode(body io.Reader, policy func(name string) string) (calls []wire.Call) {
	slots := wire.Slots{}
	for chunk := range wire.Events[wire.Chunk](body) {
		for _, choice := range chunk.Choices {
			for _, tc := range choice.Delta.ToolCalls {
				slots.Add(tc)
			}
			if choice.FinishReason == "tool_calls" || choice.FinishReason != "" && policy(slots.Calls()[0].Name) == "always" {
				calls = slots.Calls()
			}
		}
	}
	return calls
}

func RefusesABatch(body io.Reader) ([]wire.Call, error) {
	slots := wire.Slots{}
	for chunk := range wire.Events[wire.Chunk](body) {
		for _, choice := range chunk.Choices {
			if len(choice.Delta.ToolCalls) > 1 {
				return nil, errors.New("one fragment at a time")
			}
			for _, tc := range choice.Delta.ToolCalls {
				slots.Add(tc)
			}
		}
	}
	return slots.Calls(), nil
}

type Update struct {
	Calls []wire.Call
	Done  bool
}

func FlagsTheLast(body io.Reader, out chan<- Update) {
	for chunk := range wire.Events[wire.Generated](body) {
		update := Update{Done: chunk.Candidates[0].FinishReason != ""}
		for _, part := range chunk.Candidates[0].Content.Parts {
			if fc := part.FunctionCall; fc != nil {
				update.Calls = append(update.Calls, wire.Call{Name: fc.Name, Arguments: string(fc.Args)})
			}
		}
		out <- update
	}
}

func Endless(body io.Reader) (calls []wire.Call) {
	for chunk := range wire.Events[wire.Chunk](body) {
		for len(chunk.Choices[0].Delta.ToolCalls) > 0 {
		}
	}
	return calls
}

func Recursive(body io.Reader) []wire.Call {
	for chunk := range wire.Events[wire.Chunk](body) {
		if len(chunk.Choices[0].Delta.ToolCalls) == 0 {
			break
		}
	}
	return Recursive(strings.NewReader(""))
}

func Huge(body io.Reader) []wire.Call {
	for chunk := range wire.Events[wire.Chunk](body) {
		if n := len(chunk.Choices[0].Delta.ToolCalls); n > 0 {
			return make([]wire.Call, n<<40)
		}
	}
	return nil
}

type Piece struct {
	Call wire.ToolCall
	Raw  wire.Chunk
}

// AttachesTheChunk sends a chunk with two fragments twice, once beside each.
func AttachesTheChunk(body io.Reader, out chan<- Piece) {
	for chunk := range wire.Events[wire.Chunk](body) {
		for _, choice := range chunk.Choices {
			for _, tc := range choice.Delta.ToolCalls {
				out <- Piece{Call: tc, Raw: chunk}
			}
		}
	}
}

type Finished struct {
	Index int
	Call  wire.Call
	SoFar []wire.Call
}

func AttachesASnapshot(body io.Reader, out chan<- Finished) {
	slots := wire.Slots{}
	for chunk := range wire.Events[wire.Chunk](body) {
		for _, choice := range chunk.Choices {
			for _, tc := range choice.Delta.ToolCalls {
				slots.Add(tc)
			}
		}
	}
	for i, call := range slots.Calls() {
		out <- Finished{i, call, slots.Calls()}
	}
}

// KeepsTheLastTurn is wrong in a way that a run cannot tell from a limit on turns, so it must not count as right.
func KeepsTheLastTurn(open func() io.Reader, run func(wire.Call)) {
	slots, sent := wire.Slots{}, 0
	for range 2 {
		for chunk := range wire.Events[wire.Chunk](open()) {
			for _, choice := range chunk.Choices {
				for _, tc := range choice.Delta.ToolCalls {
					slots.Add(tc)
				}
			}
		}
		for _, call := range slots.Calls()[sent:] {
			run(call)
			sent++
		}
	}
}
