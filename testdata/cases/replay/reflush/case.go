package reflush

import (
	"encoding/json"
	"iter"
	"maps"
	"slices"
)

type messageEvent struct {
	Type         string `json:"type"`
	Index        int    `json:"index"`
	ContentBlock struct {
		Type string `json:"type"`
		ID   string `json:"id"`
		Name string `json:"name"`
	} `json:"content_block"`
	Delta struct {
		Type        string `json:"type"`
		Text        string `json:"text"`
		PartialJSON string `json:"partial_json"`
	} `json:"delta"`
}

// Call is a finished tool call.
type Call struct {
	ID        string
	Name      string
	Arguments string
}

// Calls yields the tool calls of a message as they finish.
func Calls(events <-chan []byte) iter.Seq2[Call, error] {
	return func(yield func(Call, error) bool) {
		tools := make(map[int]*Call)
		for data := range events {
			var e messageEvent
			if err := json.Unmarshal(data, &e); err != nil {
				yield(Call{}, err)
				return
			}
			switch e.Type {
			case "content_block_start":
				if e.ContentBlock.Type == "tool_use" {
					tools[e.Index] = &Call{ID: e.ContentBlock.ID, Name: e.ContentBlock.Name}
				}
			case "content_block_delta":
				if call, ok := tools[e.Index]; ok {
					call.Arguments += e.Delta.PartialJSON
				}
			case "content_block_stop":
				for _, i := range slices.Sorted(maps.Keys(tools)) { // want `replay: all of tools is emitted at the end of every block and never pruned`
					if !yield(*tools[i], nil) {
						return
					}
				}
			}
		}
	}
}
