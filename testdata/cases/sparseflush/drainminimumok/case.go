package drainminimumok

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
	slots := map[int]Call{}
	lines := bufio.NewScanner(body)
	for lines.Scan() {
		data, ok := strings.CutPrefix(lines.Text(), "data: ")
		if !ok || data == "[DONE]" {
			continue
		}
		ev := gjson.Parse(data)
		ev.Get("choices.0.delta.tool_calls").ForEach(func(_, tc gjson.Result) bool {
			index := int(tc.Get("index").Int())
			call, ok := slots[index]
			if !ok {
				call = Call{ID: tc.Get("id").String(), Name: tc.Get("function.name").String()}
			}
			call.Arguments += tc.Get("function.arguments").String()
			slots[index] = call
			return true
		})
	}
	calls := make([]Call, len(slots))
	for i := range len(slots) {
		low := -1
		for k := range slots {
			if low < 0 || k < low {
				low = k
			}
		}
		calls[i] = slots[low]
		delete(slots, low)
	}
	return calls, lines.Err()
}
