package densekeysok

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

// Read returns the message's tool_use blocks.
func Read(r io.Reader) ([]Call, error) {
	ordinal := map[int]int{}
	tools := map[int]*Call{}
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
		switch ev.Type {
		case "content_block_start":
			if ev.Block.Type == "tool_use" {
				index := len(tools)
				ordinal[ev.Index] = index
				tools[index] = &Call{ID: ev.Block.ID, Name: ev.Block.Name}
			}
		case "content_block_delta":
			if index, ok := ordinal[ev.Index]; ok {
				tools[index].Args += ev.Delta.PartialJSON
			}
		}
	}
	calls := make([]Call, len(tools))
	for i := 0; i < len(tools); i++ {
		calls[i] = *tools[i]
		calls[i].Args = cmp.Or(calls[i].Args, "{}")
	}
	return calls, sc.Err()
}
