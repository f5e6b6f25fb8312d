package formattedposition

import (
	"fmt"
)

type ToolUse struct{ ID, Name, Input string }

type Session struct {
	byKey map[string]*ToolUse
	Uses  []*ToolUse
}

func NewSession() *Session { return &Session{byKey: map[string]*ToolUse{}} }

func (s *Session) OnChunk(chunk map[string]any) {
	choices, _ := chunk["choices"].([]any)
	if len(choices) == 0 {
		return
	}
	choice, _ := choices[0].(map[string]any)
	delta, _ := choice["delta"].(map[string]any)
	list, _ := delta["tool_calls"].([]any)
	for i := range list {
		tc, ok := list[i].(map[string]any)
		if !ok {
			continue
		}
		key := fmt.Sprintf("tool_%v", i)
		use := s.byKey[key]
		if use == nil {
			use = &ToolUse{}
			s.byKey[key] = use
			s.Uses = append(s.Uses, use)
		}
		if id, _ := tc["id"].(string); id != "" {
			use.ID = id
		}
		fn, _ := tc["function"].(map[string]any)
		if name, _ := fn["name"].(string); name != "" {
			use.Name = name
		}
		if text, ok := fn["arguments"].(string); ok {
			use.Input += text // want `wrongindex: s\.byKey is keyed on i, the position in the chunk`
		}
	}
}
