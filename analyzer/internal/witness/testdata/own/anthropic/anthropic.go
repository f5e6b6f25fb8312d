// Package anthropic decodes one chunk at a time into the project's events.
package anthropic

import (
	"encoding/json"

	"example.com/witness/own/llm"
	"example.com/witness/wire"
)

type Decoder struct{}

func (Decoder) Decode(data string) []llm.Event {
	var e wire.Event
	switch _ = json.Unmarshal([]byte(data), &e); {
	case e.Block.Type == "tool_use":
		return []llm.Event{{Kind: "call", Slot: e.Index, ID: e.Block.ID, Name: e.Block.Name}}
	case e.Delta.PartialJSON != "":
		return []llm.Event{{Kind: "piece", Slot: e.Index, Args: e.Delta.PartialJSON}}
	case e.Type == "message_stop":
		return []llm.Event{{Kind: "end", WantsRun: true}}
	}
	return nil
}
