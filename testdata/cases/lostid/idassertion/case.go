package idassertion

import (
	"maps"
	"slices"
)

// Call is a finished tool call.
type Call struct {
	ID        string
	Name      string
	Arguments string
}

// Merger joins the tool_calls entries of decoded deltas.
type Merger struct {
	calls map[int]*Call
}

// Delta takes in one choice's delta.
func (m *Merger) Delta(delta map[string]any) {
	entries, _ := delta["tool_calls"].([]any)
	for _, e := range entries {
		entry, ok := e.(map[string]any)
		if !ok {
			continue
		}
		index, _ := entry["index"].(float64)
		call := m.at(int(index))
		if id, ok := entry["id"].(string); ok {
			call.ID = id // want `lostid: every fragment overwrites call\.ID, and all but the first have an empty entry\["id"\]`
		}
		fn, _ := entry["function"].(map[string]any)
		if name, ok := fn["name"].(string); ok && name != "" {
			call.Name = name
		}
		if args, ok := fn["arguments"].(string); ok {
			call.Arguments += args
		}
	}
}

func (m *Merger) at(index int) *Call {
	if m.calls == nil {
		m.calls = map[int]*Call{}
	}
	if m.calls[index] == nil {
		m.calls[index] = &Call{}
	}
	return m.calls[index]
}

// Calls returns what has been joined so far.
func (m *Merger) Calls() []Call {
	var out []Call
	for _, i := range slices.Sorted(maps.Keys(m.calls)) {
		out = append(out, *m.calls[i])
	}
	return out
}
