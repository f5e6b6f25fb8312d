package constantslot

import (
	"bufio"
	"encoding/json"
	"io"
	"maps"
	"slices"
	"strings"
)

type streamEvent struct {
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

// ToolUse is a finished tool call.
type ToolUse struct {
	ID    string
	Name  string
	Input string
}

type message struct {
	blocks map[int]*ToolUse
}

func (m *message) block(n int) *ToolUse {
	if m.blocks[n] == nil {
		m.blocks[n] = &ToolUse{}
	}
	return m.blocks[n]
}

func (m *message) apply(event streamEvent) {
	switch {
	case event.Type == "content_block_start" && event.ContentBlock.Type == "tool_use":
		use := m.block(0)
		use.ID, use.Name = event.ContentBlock.ID, event.ContentBlock.Name
	case event.Type == "content_block_delta" && event.Delta.Type == "input_json_delta":
		m.block(0).Input += event.Delta.PartialJSON // want `wrongindex: m\.blocks is keyed on the constant 0`
	}
}

// ToolUses returns the tool_use blocks of a streamed message.
func ToolUses(body io.Reader) ([]ToolUse, error) {
	m := &message{blocks: map[int]*ToolUse{}}
	sc := bufio.NewScanner(body)
	for sc.Scan() {
		data, ok := strings.CutPrefix(sc.Text(), "data: ")
		if !ok {
			continue
		}
		var event streamEvent
		if err := json.Unmarshal([]byte(data), &event); err != nil {
			return nil, err
		}
		m.apply(event)
	}
	if err := sc.Err(); err != nil {
		return nil, err
	}
	var uses []ToolUse
	for _, k := range slices.Sorted(maps.Keys(m.blocks)) {
		uses = append(uses, *m.blocks[k])
	}
	return uses, nil
}
