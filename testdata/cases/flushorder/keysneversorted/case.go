package keysneversorted

import (
	"github.com/tidwall/gjson"
)

type Call struct {
	ID        string
	Name      string
	Arguments string
}

type Collector map[int]*Call

func (c Collector) Add(line string) {
	for _, tc := range gjson.Get(line, "choices.0.delta.tool_calls").Array() {
		n := int(tc.Get("index").Int())
		if _, ok := c[n]; !ok {
			c[n] = &Call{ID: tc.Get("id").Str, Name: tc.Get("function.name").Str}
		}
		c[n].Arguments += tc.Get("function.arguments").Str
	}
}

func (c Collector) Finish() []Call {
	indexes := make([]int, 0, len(c))
	for n := range c {
		indexes = append(indexes, n)
	}
	var calls []Call
	for _, n := range indexes { // want `flushorder: calls leave the map c in random order`
		calls = append(calls, *c[n])
	}
	return calls
}
