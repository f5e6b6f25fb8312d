package gjsonitemdone

import (
	"encoding/json"
	"errors"

	"github.com/tidwall/gjson"
)

type FunctionCall struct {
	CallID    string
	Name      string
	Arguments string
}

func Listen(frames <-chan json.RawMessage, run func(FunctionCall)) error {
	for frame := range frames {
		ev := gjson.ParseBytes(frame)
		switch ev.Get("type").String() {
		case "response.failed":
			return errors.New(ev.Get("response.error.message").String())
		case "response.output_item.done":
			item := ev.Get("item")
			if item.Get("type").String() != "function_call" {
				continue
			}
			run(FunctionCall{Name: item.Get("name").String(), Arguments: item.Get("arguments").String()}) // want `lostid: the call is rebuilt without call_id`
		}
	}
	return nil
}
