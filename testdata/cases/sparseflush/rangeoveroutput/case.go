package rangeoveroutput

import (
	"bufio"
	"encoding/json"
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

type Call struct {
	ID        string
	Name      string
	Arguments string
}

func flatten(m map[int]Call) []Call {
	out := make([]Call, len(m))
	for i := range out { // want `sparseflush: acc is keyed by wire index but read by counting to its length`
		out[i] = m[i]
	}
	return out
}

func Parse(body io.Reader) ([]Call, error) {
	acc := map[int]Call{}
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
				c := acc[tc.Index]
				if tc.ID != "" {
					c.ID = tc.ID
				}
				if tc.Function.Name != "" {
					c.Name = tc.Function.Name
				}
				c.Arguments += tc.Function.Arguments
				acc[tc.Index] = c
			}
		}
	}
	return flatten(acc), scanner.Err()
}
