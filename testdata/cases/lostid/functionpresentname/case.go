package functionpresentname

import (
	"bufio"
	"encoding/json"
	"io"
	"strings"
)

type function struct {
	Name      string `json:"name"`
	Arguments string `json:"arguments"`
}

type toolDelta struct {
	Index    int       `json:"index"`
	ID       string    `json:"id"`
	Function *function `json:"function"`
}

type chunk struct {
	Choices []struct {
		Delta struct {
			ToolCalls []*toolDelta `json:"tool_calls"`
		} `json:"delta"`
	} `json:"choices"`
}

type Call struct {
	ID        string
	Name      string
	Arguments string
}

type callSet map[int]*Call

func (s callSet) get(index int) *Call {
	if s[index] == nil {
		s[index] = new(Call)
	}
	return s[index]
}

func Decode(body io.Reader) (callSet, error) {
	set := callSet{}
	scanner := bufio.NewScanner(body)
	for scanner.Scan() {
		data, ok := strings.CutPrefix(scanner.Text(), "data: ")
		if !ok || data == "[DONE]" {
			continue
		}
		var ev chunk
		if err := json.Unmarshal([]byte(data), &ev); err != nil {
			return nil, err
		}
		for _, c := range ev.Choices {
			for _, d := range c.Delta.ToolCalls {
				call := set.get(d.Index)
				if len(d.ID) > 0 {
					call.ID = d.ID
				}
				if d.Function == nil {
					continue
				}
				call.Name = d.Function.Name // want `lostid: every fragment overwrites call\.Name, and all but the first have an empty d\.Function\.Name`
				call.Arguments += d.Function.Arguments
			}
		}
	}
	return set, scanner.Err()
}
