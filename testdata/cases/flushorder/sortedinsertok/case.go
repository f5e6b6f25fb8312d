package sortedinsertok

import (
	"bufio"
	"encoding/json"
	"io"
	"sort"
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
	slots := map[int]*ToolCall{}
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
				if slot := slots[tc.Index]; slot != nil {
					slot.Function.Arguments += tc.Function.Arguments
				} else {
					slots[tc.Index] = &tc
				}
			}
		}
	}
	var calls []ToolCall
	for index, slot := range slots {
		at := sort.Search(len(calls), func(i int) bool { return calls[i].Index > index })
		calls = append(calls, *slot)
		copy(calls[at+1:], calls[at:])
		calls[at] = *slot
	}
	return calls, lines.Err()
}
