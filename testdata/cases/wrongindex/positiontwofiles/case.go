package positiontwofiles

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"sort"
)

// Invocation is a finished tool call.
type Invocation struct {
	ID    string
	Name  string
	Input json.RawMessage
}

type draft struct {
	id, name string
	input    bytes.Buffer
}

// Reader assembles one streamed reply.
type Reader struct {
	drafts map[int]*draft
}

// Read consumes body and returns the invocations in it.
func (r *Reader) Read(body io.Reader) ([]Invocation, error) {
	r.drafts = make(map[int]*draft)
	lines := bufio.NewScanner(body)
	for lines.Scan() {
		data, found := bytes.CutPrefix(lines.Bytes(), []byte("data: "))
		if !found {
			continue
		}
		if string(data) == "[DONE]" {
			break
		}
		var ev sseEvent
		if err := json.Unmarshal(data, &ev); err != nil {
			return nil, err
		}
		for _, choice := range ev.Choices {
			for n, wc := range choice.Delta.ToolCalls {
				r.extend(n, wc) // want `wrongindex: r\.drafts is keyed on n, the position in the chunk`
			}
		}
	}
	if err := lines.Err(); err != nil {
		return nil, err
	}
	return r.finished(), nil
}

func (r *Reader) extend(key int, wc wireCall) {
	d := r.drafts[key]
	if d == nil {
		d = new(draft)
		r.drafts[key] = d
	}
	if wc.ID != "" {
		d.id = wc.ID
	}
	if wc.Function.Name != "" {
		d.name = wc.Function.Name
	}
	d.input.WriteString(wc.Function.Arguments)
}

func (r *Reader) finished() []Invocation {
	keys := make([]int, 0, len(r.drafts))
	for k := range r.drafts {
		keys = append(keys, k)
	}
	sort.Ints(keys)
	out := make([]Invocation, 0, len(keys))
	for _, k := range keys {
		d := r.drafts[k]
		out = append(out, Invocation{ID: d.id, Name: d.name, Input: d.input.Bytes()})
	}
	return out
}
