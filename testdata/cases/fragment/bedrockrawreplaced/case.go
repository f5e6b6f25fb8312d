package bedrockrawreplaced

import (
	"encoding/json"
)

type Event struct {
	ContentBlockStart *BlockStart `json:"contentBlockStart"`
	ContentBlockDelta *BlockDelta `json:"contentBlockDelta"`
}

type BlockStart struct {
	ContentBlockIndex *int32 `json:"contentBlockIndex"`
	Start             struct {
		ToolUse *struct {
			ToolUseId string `json:"toolUseId"`
			Name      string `json:"name"`
		} `json:"toolUse"`
	} `json:"start"`
}

type BlockDelta struct {
	ContentBlockIndex *int32 `json:"contentBlockIndex"`
	Delta             struct {
		ToolUse *struct {
			Input string `json:"input"`
		} `json:"toolUse"`
	} `json:"delta"`
}

type ToolUse struct {
	ID    string
	Name  string
	Input json.RawMessage
}

type Message struct {
	Uses []*ToolUse
	open map[int32]*ToolUse
}

func (m *Message) Start(s *BlockStart) {
	if s == nil || s.ContentBlockIndex == nil || s.Start.ToolUse == nil {
		return
	}
	if m.open == nil {
		m.open = map[int32]*ToolUse{}
	}
	use := &ToolUse{ID: s.Start.ToolUse.ToolUseId, Name: s.Start.ToolUse.Name}
	m.open[*s.ContentBlockIndex] = use
	m.Uses = append(m.Uses, use)
}

func (m *Message) Delta(d *BlockDelta) {
	if d == nil || d.ContentBlockIndex == nil || d.Delta.ToolUse == nil {
		return
	}
	if use, ok := m.open[*d.ContentBlockIndex]; ok {
		use.Input = json.RawMessage(d.Delta.ToolUse.Input) // want `fragment: each piece of d\.Delta\.ToolUse\.Input is written over use\.Input`
	}
}
