package streamedsetok

import (
	"strings"

	"github.com/tidwall/gjson"
)

// Part is a piece of the call with that id.
type Part struct{ CallID, Name, ArgumentsDelta string }

// Parts reports each piece of each function call of a Responses stream.
func Parts(body string, out chan<- Part) {
	defer close(out)
	callIDs := map[string]string{}
	streamed := map[string]bool{}
	for line := range strings.Lines(body) {
		data, ok := strings.CutPrefix(line, "data: ")
		if !ok {
			continue
		}
		ev := gjson.Parse(data)
		item := ev.Get("item")
		isCall := item.Get("type").Str == "function_call"
		switch ev.Get("type").Str {
		case "response.output_item.added":
			if isCall {
				callIDs[item.Get("id").Str] = item.Get("call_id").Str
				out <- Part{CallID: item.Get("call_id").Str, Name: item.Get("name").Str}
			}
		case "response.function_call_arguments.delta":
			id := ev.Get("item_id").Str
			streamed[id] = true
			out <- Part{CallID: callIDs[id], ArgumentsDelta: ev.Get("delta").Str}
		case "response.output_item.done":
			if !isCall || streamed[item.Get("id").Str] {
				break
			}
			out <- Part{CallID: item.Get("call_id").Str, ArgumentsDelta: item.Get("arguments").Str}
		}
	}
}
