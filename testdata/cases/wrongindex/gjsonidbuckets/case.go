package gjsonidbuckets

import (
	"strings"

	"github.com/tidwall/gjson"
)

type Call struct {
	ID        string
	Name      string
	Arguments string
}

func Extract(sse string) []Call {
	var calls []Call
	text := map[string][]string{}
	for _, line := range strings.Split(sse, "\n") {
		if !strings.HasPrefix(line, "data:") {
			continue
		}
		for _, tc := range gjson.Get(line[5:], "choices.0.delta.tool_calls").Array() {
			id := tc.Get("id").String()
			if _, seen := text[id]; !seen && id != "" {
				calls = append(calls, Call{ID: id, Name: tc.Get("function.name").String()})
			}
			text[id] = append(text[id], tc.Get("function.arguments").String()) // want `wrongindex: text is keyed on tc\.Get\("id"\), which only a call's first fragment has`
		}
	}
	for i := range calls {
		calls[i].Arguments = strings.Join(text[calls[i].ID], "")
	}
	return calls
}
