package retryopenonlyok

import (
	"bufio"
	"encoding/json"
	"io"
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

// Fetch tries three times to connect, and reads one body.
func Fetch(connect func() (io.Reader, error)) ([]*Call, error) {
	var calls []*Call
	slots := map[int]*Call{}
	var last error
	for range 3 {
		r, err := connect()
		if err != nil {
			last = err
			continue
		}
		sc := bufio.NewScanner(r)
		for sc.Scan() {
			data, ok := strings.CutPrefix(sc.Text(), "data: ")
			if !ok || data == "[DONE]" {
				continue
			}
			var c chunk
			if err := json.Unmarshal([]byte(data), &c); err != nil {
				return nil, err
			}
			for _, choice := range c.Choices {
				for _, f := range choice.Delta.ToolCalls {
					switch slot, known := slots[f.Index]; {
					case known:
						slot.Args += f.Function.Arguments
					default:
						slot = &Call{f.ID, f.Function.Name, f.Function.Arguments}
						slots[f.Index] = slot
						calls = append(calls, slot)
					}
				}
			}
		}
		return calls, sc.Err()
	}
	return nil, last
}
