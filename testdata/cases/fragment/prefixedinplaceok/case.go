package prefixedinplaceok

import (
	"bufio"
	"encoding/json"
	"io"
	"maps"
	"slices"
	"strings"
)

type event struct {
	Choices []struct {
		Delta struct {
			ToolCalls []ToolCall `json:"tool_calls"`
		} `json:"delta"`
		FinishReason string `json:"finish_reason"`
	} `json:"choices"`
}

type ToolCall struct {
	Index    int      `json:"index"`
	ID       string   `json:"id,omitempty"`
	Function Function `json:"function"`
}

type Function struct {
	Name      string `json:"name,omitempty"`
	Arguments string `json:"arguments"`
}

func Collect(body io.Reader) ([]ToolCall, error) {
	slots := map[int]ToolCall{}
	lines := bufio.NewScanner(body)
	for lines.Scan() {
		data, ok := strings.CutPrefix(lines.Text(), "data: ")
		if !ok || data == "[DONE]" {
			continue
		}
		var ev event
		if err := json.Unmarshal([]byte(data), &ev); err != nil {
			return nil, err
		}
		for _, choice := range ev.Choices {
			for _, tc := range choice.Delta.ToolCalls {
				if old, ok := slots[tc.Index]; ok {
					tc.ID, tc.Function.Name = old.ID, old.Function.Name
					tc.Function.Arguments = old.Function.Arguments + tc.Function.Arguments
				}
				slots[tc.Index] = tc
			}
		}
	}
	return slices.SortedFunc(maps.Values(slots), func(a, b ToolCall) int { return a.Index - b.Index }), lines.Err()
}
