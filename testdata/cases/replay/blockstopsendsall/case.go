package blockstopsendsall

import (
	"context"
	"encoding/json"
)

type Event struct {
	Type         string `json:"type"`
	Index        int    `json:"index"`
	ContentBlock struct {
		Type  string          `json:"type"`
		ID    string          `json:"id"`
		Name  string          `json:"name"`
		Input json.RawMessage `json:"input"`
	} `json:"content_block"`
	Delta struct {
		Type        string `json:"type"`
		PartialJSON string `json:"partial_json"`
	} `json:"delta"`
}

type Call struct {
	ID        string
	Name      string
	Arguments string
}

func Pump(ctx context.Context, events <-chan Event, ready chan<- Call) error {
	defer close(ready)
	var calls []Call
	position := map[int]int{}
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case ev, ok := <-events:
			if !ok {
				return nil
			}
			switch ev.Type {
			case "content_block_start":
				if ev.ContentBlock.Type == "tool_use" {
					position[ev.Index] = len(calls)
					calls = append(calls, Call{ID: ev.ContentBlock.ID, Name: ev.ContentBlock.Name})
				}
			case "content_block_delta":
				if at, ok := position[ev.Index]; ok {
					calls[at].Arguments += ev.Delta.PartialJSON
				}
			case "content_block_stop":
				for _, c := range calls { // want `replay: all of calls is emitted at the end of every block and never pruned`
					ready <- c
				}
			}
		}
	}
}
