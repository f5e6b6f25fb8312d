package mapliteralpatchedok

import (
	"bufio"
	"io"
	"strings"

	"github.com/tidwall/gjson"
)

type object = map[string]any

func Collect(body io.Reader) ([]object, error) {
	var out []object
	lines := bufio.NewScanner(body)
	for lines.Scan() {
		data, ok := strings.CutPrefix(lines.Text(), "data: ")
		if !ok || data == "[DONE]" {
			continue
		}
		ev := gjson.Parse(data)
		var calls []object
		for i, tc := range ev.Get("choices.0.delta.tool_calls").Array() {
			entry := object{"index": i, "function": object{"name": tc.Get("function.name").String(), "arguments": tc.Get("function.arguments").String()}}
			for _, key := range []string{"index", "id", "type"} {
				if v := tc.Get(key); v.Exists() {
					entry[key] = v.Value()
				}
			}
			calls = append(calls, entry)
		}
		out = append(out, object{"choices": []object{{"index": 0, "delta": object{"tool_calls": calls}}}})
	}
	return out, lines.Err()
}
