package marshalledinput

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
		Type  string         `json:"type"`
		ID    string         `json:"id"`
		Name  string         `json:"name"`
		Input map[string]any `json:"input"`
	} `json:"content_block"`
	Delta struct {
		PartialJSON string `json:"partial_json"`
	} `json:"delta"`
}

type Call struct {
	ID        string
	Name      string
	Arguments string
}

func ToolUses(body io.Reader) ([]Call, error) {
	open := map[int]*Call{}
	var calls []Call
	scanner := bufio.NewScanner(body)
	for scanner.Scan() {
		data, ok := strings.CutPrefix(scanner.Text(), "data: ")
		if !ok || data == "[DONE]" {
			continue
		}
		var ev event
		if err := json.Unmarshal([]byte(data), &ev); err != nil {
			return nil, err
		}
		call := open[ev.Index]
		switch {
		case ev.Type == "content_block_start" && ev.Block.Type == "tool_use":
			input, err := json.Marshal(ev.Block.Input)
			if err != nil {
				return nil, err
			}
			open[ev.Index] = &Call{ID: ev.Block.ID, Name: ev.Block.Name, Arguments: string(input)} // want `replay: call\.Arguments starts as ev\.Block\.Input, the \{\} that opens a block, and the fragments follow it`
		case ev.Type == "content_block_delta" && call != nil:
			call.Arguments += ev.Delta.PartialJSON
		case ev.Type == "content_block_stop" && call != nil:
			calls = append(calls, *call)
			delete(open, ev.Index)
		}
	}
	return calls, scanner.Err()
}
