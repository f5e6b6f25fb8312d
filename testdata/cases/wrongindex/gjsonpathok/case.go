package gjsonpathok

import (
	"fmt"
	"strings"

	"github.com/tidwall/gjson"
)

// Call is a finished tool call.
type Call struct{ ID, Name, Args string }

// Read joins the body's tool calls.
func Read(body string) []*Call {
	var calls []*Call
	open := map[int64]*Call{}
	for line := range strings.Lines(body) {
		data, ok := strings.CutPrefix(line, "data: ")
		if !ok || !gjson.Get(data, "choices.0.delta.tool_calls.0").Exists() {
			continue
		}
		for i := range gjson.Get(data, "choices.0.delta.tool_calls.#").Int() {
			tc := gjson.Get(data, fmt.Sprintf("choices.0.delta.tool_calls.%d", i))
			key := i
			if index := tc.Get("index"); index.Exists() {
				key = index.Int()
			}
			if open[key] == nil {
				open[key] = &Call{ID: tc.Get("id").String(), Name: tc.Get("function.name").String()}
				calls = append(calls, open[key])
			}
			open[key].Args += tc.Get("function.arguments").String()
		}
	}
	return calls
}
