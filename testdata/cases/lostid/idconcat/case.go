package idconcat

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
)

type chunk struct {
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

// Call is a finished tool call.
type Call struct {
	ID        string
	Name      string
	Arguments string
}

// Join returns the calls in a streamed reply.
func Join(body io.Reader) ([]Call, error) {
	joined := map[int]Call{}
	sc := bufio.NewScanner(body)
	for sc.Scan() {
		line := sc.Text()
		if !strings.HasPrefix(line, "data:") {
			continue
		}
		data := strings.TrimSpace(line[len("data:"):])
		if data == "[DONE]" {
			break
		}
		var c chunk
		if err := json.Unmarshal([]byte(data), &c); err != nil {
			return nil, fmt.Errorf("decode event: %w", err)
		}
		for _, choice := range c.Choices {
			for _, d := range choice.Delta.ToolCalls {
				call := joined[d.Index]
				call.ID += d.ID // want `lostid: d\.ID is appended to the id`
				if d.Function.Name != "" {
					call.Name = d.Function.Name
				}
				call.Arguments += d.Function.Arguments
				joined[d.Index] = call
			}
		}
	}
	if err := sc.Err(); err != nil {
		return nil, err
	}
	var calls []Call
	for _, i := range slices.Sorted(maps.Keys(joined)) {
		calls = append(calls, joined[i])
	}
	return calls, nil
}
