package countuntilfoundok

import (
	"bufio"
	"encoding/json"
	"fmt"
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

// Read joins the body's tool calls.
func Read(r io.Reader) ([]Call, error) {
	ids, names, args := map[int]string{}, map[int]string{}, map[int]string{}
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
				if f.Index < 0 || f.Index > 1024 {
					return nil, fmt.Errorf("bad index %d", f.Index)
				}
				if _, started := args[f.Index]; !started {
					ids[f.Index], names[f.Index] = f.ID, f.Function.Name
				}
				args[f.Index] += f.Function.Arguments
			}
		}
	}
	var calls []Call
	for i := 0; len(calls) < len(args); i++ {
		if text, ok := args[i]; ok {
			calls = append(calls, Call{ID: ids[i], Name: names[i], Args: text})
		}
	}
	return calls, sc.Err()
}
