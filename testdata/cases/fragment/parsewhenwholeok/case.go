package parsewhenwholeok

import (
	"bufio"
	"encoding/json"
	"io"
	"slices"
	"strings"
)

type fragment struct {
	Index    int    `json:"index"`
	ID       string `json:"id"`
	Function struct {
		Name      string `json:"name"`
		Arguments string `json:"arguments"`
	} `json:"function"`
}

type chunk struct {
	Choices []struct {
		Delta struct {
			ToolCalls []fragment `json:"tool_calls"`
		} `json:"delta"`
	} `json:"choices"`
}

// Call is a finished tool call.
type Call struct{ ID, Name, Args string }

type slot struct {
	Call
	index   int
	emitted bool
}

// Dispatch starts each call as soon as its arguments form an object.
func Dispatch(r io.Reader, start func(Call)) error {
	var slots []*slot
	sc := bufio.NewScanner(r)
	for sc.Scan() {
		data, ok := strings.CutPrefix(sc.Text(), "data: ")
		if !ok || data == "[DONE]" {
			continue
		}
		var c chunk
		if err := json.Unmarshal([]byte(data), &c); err != nil {
			return err
		}
		for _, choice := range c.Choices {
			for _, f := range choice.Delta.ToolCalls {
				i := slices.IndexFunc(slots, func(s *slot) bool { return s.index == f.Index })
				if i >= 0 {
					slots[i].Args += f.Function.Arguments
					continue
				}
				slots = append(slots, &slot{Call: Call{f.ID, f.Function.Name, f.Function.Arguments}, index: f.Index})
			}
		}
		for _, s := range slots {
			var object map[string]any
			if s.emitted || json.Unmarshal([]byte(s.Args), &object) != nil {
				continue
			}
			s.emitted = true
			start(s.Call)
		}
	}
	for _, s := range slots {
		if !s.emitted {
			start(s.Call)
		}
	}
	return sc.Err()
}
