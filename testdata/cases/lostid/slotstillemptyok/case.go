package slotstillemptyok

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

type Call struct {
	ID        string
	Name      string
	Arguments string
}

func (c *Call) started() bool { return c.Name != "" }

func Collect(body io.Reader) ([]*Call, error) {
	var calls []*Call
	slots := map[int]*Call{}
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
				if slots[tc.Index] == nil {
					slots[tc.Index] = new(Call)
					calls = append(calls, slots[tc.Index])
				}
				call := slots[tc.Index]
				if !call.started() {
					call.ID = tc.ID
					call.Name = tc.Function.Name
				}
				call.Arguments += tc.Function.Arguments
			}
		}
	}
	return calls, lines.Err()
}
