package partialjsondecoded

import (
	"encoding/json"
	"fmt"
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

type ToolUse struct {
	ID, Name string
	Input    map[string]any
}

func (u *ToolUse) update(text string) error {
	if text == "" {
		return nil
	}
	return json.Unmarshal([]byte(text), &u.Input) // want `fragment: ev\.Delta\.PartialJSON is one piece of the arguments and is parsed alone`
}

func ToolUses(events <-chan Event) ([]*ToolUse, error) {
	var uses []*ToolUse
	blocks := map[int]*ToolUse{}
	for ev := range events {
		if ev.Type == "content_block_start" && ev.ContentBlock.Type == "tool_use" {
			blocks[ev.Index] = &ToolUse{ID: ev.ContentBlock.ID, Name: ev.ContentBlock.Name, Input: map[string]any{}}
			uses = append(uses, blocks[ev.Index])
		}
		if use := blocks[ev.Index]; use != nil && ev.Delta.Type == "input_json_delta" {
			if err := use.update(ev.Delta.PartialJSON); err != nil {
				return nil, fmt.Errorf("input of %s: %w", use.Name, err)
			}
		}
	}
	return uses, nil
}
