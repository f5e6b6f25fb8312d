package placeholderdroppedok

import (
	"bufio"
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

type block struct {
	Call
	streaming bool
}

// Read returns the message's tool_use blocks.
func Read(r io.Reader) ([]Call, error) {
	var calls []Call
	blocks := map[int]*block{}
	sc := bufio.NewScanner(r)
	for sc.Scan() {
		data, ok := strings.CutPrefix(sc.Text(), "data: ")
		if !ok || data == "[DONE]" {
			continue
		}
		var ev event
		if err := json.Unmarshal([]byte(data), &ev); err != nil {
			return nil, err
		}
		b := blocks[ev.Index]
		switch {
		case ev.Type == "content_block_start" && ev.Block.Type == "tool_use":
			blocks[ev.Index] = &block{Call: Call{ID: ev.Block.ID, Name: ev.Block.Name, Args: string(ev.Block.Input)}}
		case b != nil && ev.Delta.PartialJSON != "":
			if !b.streaming {
				b.streaming, b.Args = true, ""
			}
			b.Args += ev.Delta.PartialJSON
		case b != nil && ev.Type == "content_block_stop":
			calls = append(calls, b.Call)
		}
	}
	return calls, sc.Err()
}
