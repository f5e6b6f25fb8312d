package placeholderwritten

import (
	"encoding/json"
	"strings"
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

type ToolUse struct{ ID, Name, Input string }

type Parser struct {
	OnToolUse func(ToolUse)
	id, name  string
	input     strings.Builder
}

func (p *Parser) Feed(data []byte) error {
	var ev Event
	if err := json.Unmarshal(data, &ev); err != nil {
		return err
	}
	switch ev.Type {
	case "content_block_start":
		if block := ev.ContentBlock; block.Type == "tool_use" {
			p.id, p.name = block.ID, block.Name
			p.input.Reset()
			if len(block.Input) > 0 {
				p.input.Write(block.Input) // want `replay: p\.input starts as block\.Input, the \{\} that opens a block, and the fragments follow it`
			}
		}
	case "content_block_delta":
		if ev.Delta.Type == "input_json_delta" {
			p.input.WriteString(ev.Delta.PartialJSON)
		}
	case "content_block_stop":
		if p.id != "" {
			p.OnToolUse(ToolUse{ID: p.id, Name: p.name, Input: p.input.String()})
			p.id = ""
		}
	}
	return nil
}
