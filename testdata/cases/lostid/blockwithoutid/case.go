package blockwithoutid

import (
	"bytes"
	"encoding/json"
	"iter"
)

type Event struct {
	Type         string `json:"type"`
	Index        int    `json:"index"`
	ContentBlock struct {
		Type  string          `json:"type"`
		ID    string          `json:"id"`
		Name  string          `json:"name"`
		Input json.RawMessage `json:"input"`
	} `json:"content_block"`
	Delta struct {
		Type        string `json:"type"`
		PartialJSON string `json:"partial_json"`
	} `json:"delta"`
}

type ToolCall struct {
	ID        string
	Name      string
	Arguments string
}

type openBlock struct {
	tool string
	buf  bytes.Buffer
}

func ToolCalls(events iter.Seq[Event]) iter.Seq[ToolCall] {
	return func(yield func(ToolCall) bool) {
		open := map[int]*openBlock{}
		for ev := range events {
			switch ev.Type {
			case "content_block_start":
				if ev.ContentBlock.Type == "tool_use" {
					open[ev.Index] = &openBlock{tool: ev.ContentBlock.Name}
				}
			case "content_block_delta":
				if b := open[ev.Index]; b != nil {
					b.buf.WriteString(ev.Delta.PartialJSON)
				}
			case "content_block_stop":
				b := open[ev.Index]
				if b == nil {
					continue
				}
				delete(open, ev.Index)
				if b.buf.Len() == 0 {
					b.buf.WriteString("{}")
				}
				if !yield(ToolCall{Name: b.tool, Arguments: b.buf.String()}) { // want `lostid: the call is rebuilt from b, which never gets ev\.ContentBlock\.ID`
					return
				}
			}
		}
	}
}
