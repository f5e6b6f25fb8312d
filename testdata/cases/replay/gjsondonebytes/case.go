package gjsondonebytes

import (
	"github.com/tidwall/gjson"
)

type FunctionCall struct {
	CallID, Name string
	Arguments    []byte
}

type Tracker struct {
	items map[string]*FunctionCall
	Done  []*FunctionCall
}

func NewTracker() *Tracker { return &Tracker{items: map[string]*FunctionCall{}} }

func (t *Tracker) Observe(data string) {
	ev := gjson.Parse(data)
	switch ev.Get("type").String() {
	case "response.output_item.added":
		if item := ev.Get("item"); item.Get("type").String() == "function_call" {
			t.items[item.Get("id").String()] = &FunctionCall{CallID: item.Get("call_id").String(), Name: item.Get("name").String()}
		}
	case "response.function_call_arguments.delta":
		if fc := t.items[ev.Get("item_id").String()]; fc != nil {
			fc.Arguments = append(fc.Arguments, ev.Get("delta").String()...)
		}
	case "response.function_call_arguments.done":
		if fc := t.items[ev.Get("item_id").String()]; fc != nil {
			fc.Arguments = append(fc.Arguments, ev.Get("arguments").String()...) // want `replay: ev\.Get\("arguments"\) is the whole of the arguments, and is appended after their fragments`
			t.Done = append(t.Done, fc)
		}
	}
}
