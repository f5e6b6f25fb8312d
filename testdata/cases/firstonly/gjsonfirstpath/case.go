package gjsonfirstpath

import (
	"iter"

	"github.com/tidwall/gjson"
)

type Call struct{ ID, Name, Arguments string }

func Assemble(lines iter.Seq[string]) []*Call {
	var calls []*Call
	open := map[int64]*Call{}
	for line := range lines {
		tc := gjson.Get(line, "choices.0.delta.tool_calls.0") // want `firstonly: only element 0 of gjson\.Get\(line, "choices\.0\.delta\.tool_calls\.0"\) is read`
		if !tc.Exists() {
			continue
		}
		index := tc.Get("index").Int()
		call := open[index]
		if call == nil {
			call = &Call{ID: tc.Get("id").Str, Name: tc.Get("function.name").Str}
			open[index] = call
			calls = append(calls, call)
		}
		call.Arguments += tc.Get("function.arguments").Str
	}
	return calls
}
