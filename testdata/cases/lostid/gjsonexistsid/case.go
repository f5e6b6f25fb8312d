package gjsonexistsid

import (
	"github.com/tidwall/gjson"
)

type Call struct{ ID, Name, Arguments string }

func Aggregate(lines <-chan string) []*Call {
	var order []*Call
	byIndex := map[int]*Call{}
	for line := range lines {
		for _, tc := range gjson.Get(line, "choices.0.delta.tool_calls").Array() {
			index := int(tc.Get("index").Int())
			if byIndex[index] == nil {
				byIndex[index] = &Call{}
				order = append(order, byIndex[index])
			}
			call := byIndex[index]
			if id := tc.Get("id"); id.Exists() {
				call.ID = id.String() // want `lostid: every fragment overwrites call\.ID, and all but the first have an empty tc\.Get\("id"\)`
			}
			if name := tc.Get("function.name").String(); name != "" {
				call.Name = name
			}
			call.Arguments += tc.Get("function.arguments").String()
		}
	}
	return order
}
