package longerwinsok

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

func Collect(body io.Reader) ([]Call, error) {
	var calls []Call
	at := map[int64]int{}
	lines := bufio.NewScanner(body)
	for lines.Scan() {
		data, ok := strings.CutPrefix(lines.Text(), "data: ")
		if !ok || data == "[DONE]" {
			continue
		}
		ev := gjson.Parse(data)
		for _, tc := range ev.Get("choices.0.delta.tool_calls").Array() {
			key := tc.Get("index").Int()
			if _, ok := at[key]; !ok {
				at[key] = len(calls)
				calls = append(calls, Call{})
			}
			call := &calls[at[key]]
			if id := tc.Get("id").String(); len(id) > len(call.ID) {
				call.ID = id
			}
			if name := tc.Get("function.name").String(); len(name) > len(call.Name) {
				call.Name = name
			}
			call.Arguments += tc.Get("function.arguments").String()
		}
	}
	return calls, lines.Err()
}
