package emptiesstrippedok

import (
	"bufio"
	"io"
	"strings"

	"github.com/tidwall/gjson"
)

type Call struct {
	ID        string
	Name      string
	Arguments string
}

func strip(m map[string]any) {
	for k, v := range m {
		if inner, ok := v.(map[string]any); ok {
			strip(inner)
		}
		if v == "" {
			delete(m, k)
		}
	}
}

func Collect(body io.Reader) ([]*Call, error) {
	var calls []*Call
	slots := map[float64]*Call{}
	lines := bufio.NewScanner(body)
	for lines.Scan() {
		data, ok := strings.CutPrefix(lines.Text(), "data: ")
		if !ok || data == "[DONE]" {
			continue
		}
		ev := gjson.Parse(data)
		for _, raw := range ev.Get("choices.0.delta.tool_calls").Array() {
			tc, _ := raw.Value().(map[string]any)
			strip(tc)
			index, _ := tc["index"].(float64)
			call := slots[index]
			if call == nil {
				call = &Call{}
				slots[index] = call
				calls = append(calls, call)
			}
			if id, ok := tc["id"].(string); ok {
				call.ID = id
			}
			fn, _ := tc["function"].(map[string]any)
			if name, ok := fn["name"].(string); ok {
				call.Name = name
			}
			if args, ok := fn["arguments"].(string); ok {
				call.Arguments += args
			}
		}
	}
	return calls, lines.Err()
}
