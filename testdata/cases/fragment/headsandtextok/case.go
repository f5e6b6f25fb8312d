package headsandtextok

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

func Collect(body io.Reader) ([]ToolCall, error) {
	var calls []ToolCall
	text := map[int][]string{}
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
				first := text[tc.Index] == nil
				text[tc.Index] = append(text[tc.Index], tc.Function.Arguments)
				if tc.Function.Name == "" {
					continue
				}
				if first {
					calls = append(calls, tc)
				}
			}
		}
	}
	for i := range calls {
		calls[i].Function.Arguments = strings.Join(text[calls[i].Index], "")
	}
	return calls, lines.Err()
}
