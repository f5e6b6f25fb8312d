package highwaterok

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"strings"
)

// Call is a finished tool call.
type Call struct{ ID, Name, Args string }

// Read joins the body's tool calls.
func Read(r io.Reader) ([]Call, error) {
	open := map[int]*Call{}
	top := -1
	sc := bufio.NewScanner(r)
	for sc.Scan() {
		data, ok := strings.CutPrefix(sc.Text(), "data: ")
		if !ok || data == "[DONE]" {
			continue
		}
		var payload map[string]any
		if err := json.Unmarshal([]byte(data), &payload); err != nil {
			return nil, err
		}
		choices, _ := payload["choices"].([]any)
		if len(choices) == 0 {
			continue
		}
		choice, _ := choices[0].(map[string]any)
		delta, _ := choice["delta"].(map[string]any)
		list, _ := delta["tool_calls"].([]any)
		for idx, raw := range list {
			tc, _ := raw.(map[string]any)
			if n, ok := tc["index"].(float64); ok {
				idx = int(n)
			}
			if idx < 0 || idx > 512 {
				return nil, errors.New("index out of range")
			}
			top = max(top, idx)
			if open[idx] == nil {
				open[idx] = &Call{}
			}
			fn, _ := tc["function"].(map[string]any)
			if id, _ := tc["id"].(string); len(id) != 0 {
				open[idx].ID = id
			}
			if name, ok := fn["name"].(string); ok && name != "" {
				open[idx].Name = name
			}
			text, _ := fn["arguments"].(string)
			open[idx].Args += text
		}
	}
	var calls []Call
	for i := range top + 1 {
		if c := open[i]; c != nil {
			calls = append(calls, *c)
		}
	}
	return calls, sc.Err()
}
