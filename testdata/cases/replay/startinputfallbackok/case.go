package startinputfallbackok

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"strings"
)

type event struct {
	Type  string `json:"type"`
	Index int    `json:"index"`
	Block struct {
		Type  string          `json:"type"`
		ID    string          `json:"id"`
		Name  string          `json:"name"`
		Input json.RawMessage `json:"input"`
	} `json:"content_block"`
	Delta struct {
		PartialJSON string `json:"partial_json"`
	} `json:"delta"`
}

// Call is a finished tool call.
type Call struct{ ID, Name, Args string }

type decoder struct {
	inTool   bool
	id, name string
	initial  json.RawMessage
	input    bytes.Buffer
	onCall   func(Call)
}

func (d *decoder) handle(ev *event) {
	switch ev.Type {
	case "content_block_start":
		d.inTool = ev.Block.Type == "tool_use"
		d.id, d.name, d.initial = ev.Block.ID, ev.Block.Name, ev.Block.Input
	case "content_block_delta":
		d.input.WriteString(ev.Delta.PartialJSON)
	case "content_block_stop":
		defer d.input.Reset()
		if !d.inTool {
			return
		}
		if d.input.Len() == 0 {
			d.input.Write(d.initial)
		}
		d.onCall(Call{d.id, d.name, d.input.String()})
	}
}

// Decode reports each tool_use block as it closes.
func Decode(r io.Reader, onCall func(Call)) error {
	d := decoder{onCall: onCall}
	sc := bufio.NewScanner(r)
	for sc.Scan() {
		data, ok := strings.CutPrefix(sc.Text(), "data: ")
		if !ok || data == "[DONE]" {
			continue
		}
		var ev event
		if err := json.Unmarshal([]byte(data), &ev); err != nil {
			return err
		}
		d.handle(&ev)
	}
	return sc.Err()
}
