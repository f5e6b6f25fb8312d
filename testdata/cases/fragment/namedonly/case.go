package namedonly

import (
	"bufio"
	"encoding/json"
	"io"
	"maps"
	"slices"
	"strings"
)

type eventCall struct {
	Index    int    `json:"index"`
	ID       string `json:"id"`
	Function struct {
		Name      string `json:"name"`
		Arguments string `json:"arguments"`
	} `json:"function"`
}

type event struct {
	Choices []struct {
		Delta struct {
			Content   string      `json:"content"`
			ToolCalls []eventCall `json:"tool_calls"`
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

type collector map[int]*Call

func (c collector) add(ec eventCall) {
	call := c[ec.Index]
	if call == nil {
		call = &Call{ID: ec.ID}
		c[ec.Index] = call
	}
	if ec.Function.Name != "" {
		call.Name = ec.Function.Name
		call.Arguments += ec.Function.Arguments // want `fragment: ec\.Function\.Arguments is read only when ec\.Function\.Name is not empty, as it is in a call's first fragment alone`
	}
}

// Collect returns the calls in a streamed reply.
func Collect(body io.Reader) ([]Call, error) {
	c := collector{}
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
			for _, ec := range choice.Delta.ToolCalls {
				c.add(ec)
			}
		}
	}
	if err := lines.Err(); err != nil {
		return nil, err
	}
	var calls []Call
	for _, i := range slices.Sorted(maps.Keys(c)) {
		calls = append(calls, *c[i])
	}
	return calls, nil
}
