// Package nameless passes on the pieces of Anthropic's calls, with or without the event that starts each.
package nameless

import (
	"encoding/json"
	"fmt"
	"io"

	"example.com/witness/wire"
)

type Update struct{ ID, Name, Input string }

func NeverStarts(body io.Reader, updates chan<- Update) {
	for e := range wire.Events[wire.Event](body) {
		if e.Type == "content_block_delta" {
			updates <- Update{Input: e.Delta.PartialJSON} // want lostcall one-call
		}
	}
}

func ConvertsOnlyPieces(body io.Reader, w io.Writer) {
	send := func(choice wire.Choice) {
		data, _ := json.Marshal(wire.Chunk{Choices: []wire.Choice{choice}})
		fmt.Fprintf(w, "data: %s\n\n", data)
	}
	for e := range wire.Events[wire.Event](body) {
		switch e.Type {
		case "content_block_delta":
			call := wire.ToolCall{Function: wire.Function{Arguments: e.Delta.PartialJSON}} // want lostcall one-call
			send(wire.Choice{Delta: wire.Message{ToolCalls: []wire.ToolCall{call}}})
		case "message_stop":
			send(wire.Choice{FinishReason: "tool_calls"})
		}
	}
}

// ShowsProgress has no place for a name, so it is not where calls are made.
func ShowsProgress(body io.Reader, show func(text string)) {
	for e := range wire.Events[wire.Event](body) {
		show(e.Delta.PartialJSON)
	}
}

func NamesOnRequest(body io.Reader, announce bool, updates chan<- Update) {
	for e := range wire.Events[wire.Event](body) {
		if announce && e.Block.Type == "tool_use" {
			updates <- Update{ID: e.Block.ID, Name: e.Block.Name}
		} else if e.Delta.PartialJSON != "" {
			updates <- Update{Input: e.Delta.PartialJSON}
		}
	}
}

// piece is given only the events with pieces, by a caller that deals with the others.
func piece(e wire.Event) wire.Chunk {
	call := wire.ToolCall{Function: wire.Function{Arguments: e.Delta.PartialJSON}}
	return wire.Chunk{Choices: []wire.Choice{{Delta: wire.Message{ToolCalls: []wire.ToolCall{call}}}}}
}
