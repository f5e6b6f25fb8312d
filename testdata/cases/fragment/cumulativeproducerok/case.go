package cumulativeproducerok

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

type ToolCallDelta struct {
	Index               int
	ID, Name, Arguments string
}

func read(body io.Reader, emit func(ToolCallDelta)) error {
	state := map[int]ToolCallDelta{}
	lines := bufio.NewScanner(body)
	for lines.Scan() {
		data, ok := strings.CutPrefix(lines.Text(), "data: ")
		if !ok || data == "[DONE]" {
			continue
		}
		ev := gjson.Parse(data)
		for _, tc := range ev.Get("choices.0.delta.tool_calls").Array() {
			index := int(tc.Get("index").Int())
			d, seen := state[index]
			if !seen {
				d = ToolCallDelta{Index: index, ID: tc.Get("id").String(), Name: tc.Get("function.name").String()}
			}
			d.Arguments += tc.Get("function.arguments").String()
			state[index] = d
			emit(d)
		}
	}
	return lines.Err()
}

func Collect(body io.Reader) ([]*Call, error) {
	var calls []*Call
	slots := map[int]*Call{}
	err := read(body, func(delta ToolCallDelta) {
		call := slots[delta.Index]
		if call == nil {
			call = &Call{}
			slots[delta.Index] = call
			calls = append(calls, call)
		}
		call.ID = delta.ID
		call.Name = delta.Name
		call.Arguments = delta.Arguments
	})
	return calls, err
}
