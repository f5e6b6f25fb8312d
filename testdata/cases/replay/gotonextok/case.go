package gotonextok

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
		if len(ev.Choices) == 0 {
			continue
		}
	fragments:
		for _, tc := range ev.Choices[0].Delta.ToolCalls {
			for i := len(calls) - 1; i >= 0; i-- {
				if calls[i].Index != tc.Index {
					continue
				}
				calls[i].Function.Arguments += tc.Function.Arguments
				continue fragments
			}
			calls = append(calls, tc)
		}
	}
	return calls, lines.Err()
}
