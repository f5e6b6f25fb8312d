package snapshotreplacesok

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

type accumulator struct {
	calls []ToolCall
}

func (a *accumulator) add(tc ToolCall) {
	for i := range a.calls {
		if a.calls[i].Index == tc.Index {
			a.calls[i].Function.Arguments += tc.Function.Arguments
			return
		}
	}
	a.calls = append(a.calls, tc)
}

type Call struct {
	ID        string
	Name      string
	Arguments string
}

func Collect(body io.Reader, render func([]Call)) ([]Call, error) {
	var acc accumulator
	var view []Call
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
				acc.add(tc)
			}
		}
		view = view[:0]
		for _, tc := range acc.calls {
			view = append(view, Call{ID: tc.ID, Name: tc.Function.Name, Arguments: tc.Function.Arguments})
		}
		render(view)
	}
	return view, lines.Err()
}
