package cursorflushok

import (
	"bufio"
	"cmp"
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

// Stream sends each tool_use block as it closes.
func Stream(r io.Reader, out chan<- Call) error {
	var calls []Call
	sent := 0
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
		switch ev.Type {
		case "content_block_start":
			if ev.Block.Type == "tool_use" {
				calls = append(calls, Call{ID: ev.Block.ID, Name: ev.Block.Name})
			}
		case "content_block_delta":
			if len(calls) > sent {
				calls[len(calls)-1].Args += ev.Delta.PartialJSON
			}
		case "content_block_stop":
			for _, call := range calls[sent:] {
				call.Args = cmp.Or(call.Args, "{}")
				out <- call
			}
			sent = len(calls)
		}
	}
	return sc.Err()
}
