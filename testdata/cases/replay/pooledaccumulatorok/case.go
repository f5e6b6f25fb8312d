package pooledaccumulatorok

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

type pool struct{ free []*accumulator }

func (p *pool) get() *accumulator {
	if n := len(p.free); n > 0 {
		a := p.free[n-1]
		p.free = p.free[:n-1]
		return a
	}
	return &accumulator{}
}

func (p *pool) put(a *accumulator) {
	a.calls = a.calls[:0]
	p.free = append(p.free, a)
}

func Run(turns []io.Reader) ([]ToolCall, error) {
	var p pool
	var all []ToolCall
	for _, body := range turns {
		acc := p.get()
		calls, err := acc.read(body)
		p.put(acc)
		if err != nil {
			return nil, err
		}
		all = append(all, calls...)
	}
	return all, nil
}
