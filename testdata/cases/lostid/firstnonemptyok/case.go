package firstnonemptyok

import (
	"bufio"
	"encoding/json"
	"io"
	"maps"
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

func coalesce(values ...string) string {
	for _, v := range values {
		if len(v) > 0 {
			return v
		}
	}
	return ""
}

// Read joins the body's tool calls.
func Read(r io.Reader) ([]Call, error) {
	open := map[int]Call{}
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
				old := open[f.Index]
				open[f.Index] = Call{
					ID:   coalesce(f.ID, old.ID),
					Name: coalesce(f.Function.Name, old.Name),
					Args: old.Args + f.Function.Arguments,
				}
			}
		}
	}
	var calls []Call
	for _, k := range slices.Sorted(maps.Keys(open)) {
		calls = append(calls, open[k])
	}
	return calls, sc.Err()
}
