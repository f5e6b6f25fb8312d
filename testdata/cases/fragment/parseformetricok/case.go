package parseformetricok

import (
	"bufio"
	"encoding/json"
	"io"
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

type Client struct{ Whole, Partial int }

func (c *Client) Collect(body io.Reader) ([]ToolCall, error) {
	var calls []ToolCall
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
				var probe map[string]any
				if json.Unmarshal([]byte(tc.Function.Arguments), &probe) == nil {
					c.Whole++
				} else {
					c.Partial++
				}
				at := slices.IndexFunc(calls, func(have ToolCall) bool { return have.Index == tc.Index })
				if at < 0 {
					calls = append(calls, tc)
					continue
				}
				calls[at].Function.Arguments += tc.Function.Arguments
			}
		}
	}
	return calls, lines.Err()
}
