package replayinline

import (
	"bufio"
	"encoding/json"
	"io"
	"maps"
	"slices"
	"strings"
)

type chunk struct {
	Choices []choice `json:"choices"`
}

type choice struct {
	Index int   `json:"index"`
	Delta delta `json:"delta"`
}

type delta struct {
	Content   string     `json:"content,omitempty"`
	ToolCalls []ToolCall `json:"tool_calls,omitempty"`
}

type ToolCall struct {
	Index    int      `json:"index"`
	ID       string   `json:"id,omitempty"`
	Type     string   `json:"type,omitempty"`
	Function Function `json:"function"`
}

type Function struct {
	Name      string `json:"name,omitempty"`
	Arguments string `json:"arguments"`
}

// Finish reads a reply and returns its calls, less those to unknown tools.
func Finish(body io.Reader, known map[string]bool) ([]ToolCall, error) {
	acc := map[int]*ToolCall{}
	scanner := bufio.NewScanner(body)
	for scanner.Scan() {
		raw, ok := strings.CutPrefix(scanner.Text(), "data: ")
		if !ok || raw == "[DONE]" {
			continue
		}
		var c chunk
		if err := json.Unmarshal([]byte(raw), &c); err != nil {
			return nil, err
		}
		for _, ch := range c.Choices {
			for _, tc := range ch.Delta.ToolCalls {
				if acc[tc.Index] == nil {
					acc[tc.Index] = &ToolCall{Index: tc.Index, ID: tc.ID, Function: Function{Name: tc.Function.Name}}
				}
				acc[tc.Index].Function.Arguments += tc.Function.Arguments
			}
		}
	}
	if err := scanner.Err(); err != nil {
		return nil, err
	}

	var rebuilt []ToolCall
	for _, i := range slices.Sorted(maps.Keys(acc)) {
		if known[acc[i].Function.Name] {
			rebuilt = append(rebuilt, ToolCall{Index: i, ID: acc[i].ID, Type: "function", Function: acc[i].Function})
		}
	}

	var ready []ToolCall
	for _, tc := range rebuilt {
		slot := acc[tc.Index]
		slot.Type = tc.Type
		slot.Function.Arguments += tc.Function.Arguments // want `replay: rebuilt was rebuilt from acc and is added to it again`
		ready = append(ready, *slot)
	}
	return ready, nil
}
