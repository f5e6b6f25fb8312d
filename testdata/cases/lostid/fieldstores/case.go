package fieldstores

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
)

type streamFrame struct {
	Choices []struct {
		Delta struct {
			Content   string `json:"content"`
			ToolCalls []struct {
				Index    int    `json:"index"`
				ID       string `json:"id"`
				Type     string `json:"type"`
				Function struct {
					Name      string `json:"name"`
					Arguments string `json:"arguments"`
				} `json:"function"`
			} `json:"tool_calls"`
		} `json:"delta"`
		FinishReason string `json:"finish_reason"`
	} `json:"choices"`
}

// ToolCall is a finished tool call.
type ToolCall struct {
	Id        string
	Name      string
	Arguments string
}

type partial struct {
	id   string
	name string
	args []byte
}

func (s *partial) finish() *ToolCall {
	call := new(ToolCall)
	call.Name = s.name // want `lostid: the call is rebuilt without s\.id`
	call.Arguments = string(s.args)
	return call
}

// ReadToolCalls returns the calls in a streamed reply.
func ReadToolCalls(body io.Reader) ([]*ToolCall, error) {
	work := map[int]*partial{}
	var order []int
	scanner := bufio.NewScanner(body)
	for scanner.Scan() {
		payload, found := bytes.CutPrefix(scanner.Bytes(), []byte("data: "))
		if !found {
			continue
		}
		if string(payload) == "[DONE]" {
			break
		}
		var frame streamFrame
		if err := json.Unmarshal(payload, &frame); err != nil {
			return nil, err
		}
		for _, choice := range frame.Choices {
			for _, tc := range choice.Delta.ToolCalls {
				s, ok := work[tc.Index]
				if !ok {
					s = &partial{id: tc.ID, name: tc.Function.Name}
					work[tc.Index] = s
					order = append(order, tc.Index)
				}
				s.args = append(s.args, tc.Function.Arguments...)
			}
		}
	}
	if err := scanner.Err(); err != nil {
		return nil, err
	}
	var calls []*ToolCall
	for _, i := range order {
		calls = append(calls, work[i].finish())
	}
	return calls, nil
}
