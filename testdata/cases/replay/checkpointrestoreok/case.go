package checkpointrestoreok

import (
	"bufio"
	"encoding/json"
	"io"
	"maps"
	"sort"
	"strings"
)

type fragment struct {
	Index    int    `json:"index"`
	ID       string `json:"id"`
	Function struct {
		Name      string `json:"name"`
		Arguments string `json:"arguments"`
	} `json:"function"`
}

// Accumulator joins fragments.
type Accumulator struct{ slots map[int]*fragment }

func (a *Accumulator) add(f fragment) {
	if slot, ok := a.slots[f.Index]; ok {
		slot.Function.Arguments += f.Function.Arguments
		return
	}
	if a.slots == nil {
		a.slots = map[int]*fragment{}
	}
	a.slots[f.Index] = &f
}

func (a *Accumulator) snapshot() []fragment {
	var calls []fragment
	for slot := range maps.Values(a.slots) {
		calls = append(calls, *slot)
	}
	order(calls)
	return calls
}

func order(calls []fragment) {
	sort.Slice(calls, func(i, j int) bool { return calls[i].Index < calls[j].Index })
}

func (a *Accumulator) forget() { *a = Accumulator{} }

// Compact renumbers the finished calls from 0.
func (a *Accumulator) Compact() {
	calls := a.snapshot()
	a.forget()
	for i, call := range calls {
		call.Index = i
		a.add(call)
	}
}

type chunk struct {
	Choices []struct {
		Delta struct {
			ToolCalls []fragment `json:"tool_calls"`
		} `json:"delta"`
	} `json:"choices"`
}

// Read joins the body's tool calls.
func (a *Accumulator) Read(r io.Reader) error {
	a.forget()
	sc := bufio.NewScanner(r)
	for sc.Scan() {
		data, ok := strings.CutPrefix(sc.Text(), "data: ")
		if !ok || data == "[DONE]" {
			continue
		}
		var c chunk
		if err := json.Unmarshal([]byte(data), &c); err != nil {
			return err
		}
		for _, choice := range c.Choices {
			for _, f := range choice.Delta.ToolCalls {
				a.add(f)
			}
		}
	}
	a.Compact()
	return sc.Err()
}
