package nameniltest

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"strings"
)

type chunk struct {
	Choices []struct {
		Delta struct {
			ToolCalls []fragment `json:"tool_calls"`
		} `json:"delta"`
	} `json:"choices"`
}

type fragment struct {
	Index    int     `json:"index"`
	ID       *string `json:"id"`
	Function struct {
		Name      *string `json:"name"`
		Arguments *string `json:"arguments"`
	} `json:"function"`
}

// Call is a finished tool call.
type Call struct {
	ID        string
	Name      string
	Arguments string
}

func (c *Call) merge(f fragment) {
	if f.ID != nil && *f.ID != "" {
		c.ID = *f.ID
	}
	if f.Function.Name != nil {
		c.Name = *f.Function.Name // want `lostid: every fragment overwrites c\.Name, and all but the first have an empty f\.Function\.Name`
	}
	if f.Function.Arguments != nil {
		c.Arguments += *f.Function.Arguments
	}
}

// Decode returns the calls in a streamed reply.
func Decode(body io.Reader) ([]*Call, error) {
	var calls []*Call
	byIndex := map[int]*Call{}
	scanner := bufio.NewScanner(body)
	for scanner.Scan() {
		line := scanner.Text()
		if !strings.HasPrefix(line, "data:") {
			continue
		}
		raw := strings.TrimSpace(line[len("data:"):])
		if raw == "[DONE]" {
			break
		}
		var c chunk
		if err := json.Unmarshal([]byte(raw), &c); err != nil {
			return nil, fmt.Errorf("decode event: %w", err)
		}
		for _, choice := range c.Choices {
			for _, f := range choice.Delta.ToolCalls {
				if byIndex[f.Index] == nil {
					byIndex[f.Index] = &Call{}
					calls = append(calls, byIndex[f.Index])
				}
				byIndex[f.Index].merge(f)
			}
		}
	}
	return calls, scanner.Err()
}
