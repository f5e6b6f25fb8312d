package pushthenfoldok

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

func fold(calls []ToolCall) []ToolCall {
	last := len(calls) - 1
	for i := range last {
		if calls[i].Index == calls[last].Index {
			calls[i].Function.Arguments += calls[last].Function.Arguments
			return calls[:last]
		}
	}
	return calls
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
		for _, choice := range ev.Choices {
			for _, tc := range choice.Delta.ToolCalls {
				calls = append(calls, tc)
				calls = fold(calls)
			}
		}
	}
	return calls, lines.Err()
}
