package twoaccumulatorsok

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

func (a *accumulator) read(body io.Reader) ([]ToolCall, error) {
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
				a.add(tc)
			}
		}
	}
	return slices.Clone(a.calls), lines.Err()
}

type session struct{ turn, history accumulator }

func (s *session) step(body io.Reader) error {
	s.turn = accumulator{}
	calls, err := s.turn.read(body)
	if err != nil {
		return err
	}
	for _, tc := range calls {
		tc.Index = len(s.history.calls)
		s.history.add(tc)
	}
	return nil
}

func Run(turns []io.Reader) ([]ToolCall, error) {
	var s session
	for _, body := range turns {
		if err := s.step(body); err != nil {
			return nil, err
		}
	}
	return s.history.calls, nil
}
