package turninkeyok

import (
	"bufio"
	"encoding/json"
	"io"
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

type key struct{ turn, index int }

func Run(turns []io.Reader) ([]*ToolCall, error) {
	slots := map[key]*ToolCall{}
	var all []*ToolCall
	for turn, body := range turns {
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
					k := key{turn, tc.Index}
					if slot, ok := slots[k]; ok {
						slot.Function.Arguments += tc.Function.Arguments
						continue
					}
					slots[k] = &tc
					all = append(all, &tc)
				}
			}
		}
		if err := lines.Err(); err != nil {
			return nil, err
		}
	}
	return all, nil
}
