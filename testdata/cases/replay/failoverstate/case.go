package failoverstate

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"strings"
)

type streamResponse struct {
	Choices []struct {
		Delta struct {
			ToolCalls []struct {
				Index    int    `json:"index"`
				ID       string `json:"id"`
				Function struct {
					Name      string `json:"name"`
					Arguments string `json:"arguments"`
				} `json:"function"`
			} `json:"tool_calls"`
		} `json:"delta"`
	} `json:"choices"`
}

type Call struct{ ID, Name, Args string }

type reply struct {
	calls   []*Call
	byIndex map[int]*Call
}

func consume(body io.Reader, into *reply) ([]*Call, error) {
	scanner := bufio.NewScanner(body)
	for scanner.Scan() {
		data, ok := strings.CutPrefix(scanner.Text(), "data: ")
		if !ok || data == "[DONE]" {
			continue
		}
		var ev streamResponse
		if err := json.Unmarshal([]byte(data), &ev); err != nil {
			return nil, err
		}
		for _, choice := range ev.Choices {
			for _, tc := range choice.Delta.ToolCalls {
				c := into.byIndex[tc.Index]
				if c == nil {
					c = &Call{ID: tc.ID, Name: tc.Function.Name}
					into.byIndex[tc.Index] = c
					into.calls = append(into.calls, c)
				}
				c.Args += tc.Function.Arguments // want `replay: into\.byIndex is not reset when the loop on line \d+ opens another stream`
			}
		}
	}
	return into.calls, scanner.Err()
}

func Ask(backends []string, open func(backend string) io.Reader) ([]*Call, error) {
	state := &reply{byIndex: map[int]*Call{}}
	failure := errors.New("no backend answered")
	for _, backend := range backends {
		calls, err := consume(open(backend), state)
		if err == nil {
			return calls, nil
		}
		failure = errors.Join(failure, err)
	}
	return nil, failure
}
