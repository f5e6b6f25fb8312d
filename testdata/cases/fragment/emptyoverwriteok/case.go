package emptyoverwriteok

import (
	"bufio"
	"encoding/json"
	"io"
	"strings"
)

type event struct {
	Type  string `json:"type"`
	Index int    `json:"index"`
	Block block  `json:"content_block"`
	Delta struct {
		Type        string `json:"type"`
		Text        string `json:"text"`
		PartialJSON string `json:"partial_json"`
	} `json:"delta"`
}

type block struct {
	Type  string          `json:"type"`
	ID    string          `json:"id"`
	Name  string          `json:"name"`
	Input json.RawMessage `json:"input"`
}

type Call struct {
	ID        string
	Name      string
	Arguments string
}

func blank(s string) bool { return s == "" || s == "{}" }

func Collect(body io.Reader) ([]*Call, error) {
	var calls []*Call
	open := map[int]*Call{}
	lines := bufio.NewScanner(body)
	for lines.Scan() {
		data, ok := strings.CutPrefix(lines.Text(), "data: ")
		if !ok || data == "[DONE]" {
			continue
		}
		var ev event
		if err := json.Unmarshal([]byte(data), &ev); err != nil {
			return nil, err
		}
		if ev.Block.Type == "tool_use" {
			open[ev.Index] = &Call{ID: ev.Block.ID, Name: ev.Block.Name, Arguments: string(ev.Block.Input)}
			calls = append(calls, open[ev.Index])
		}
		call := open[ev.Index]
		if call == nil || ev.Delta.PartialJSON == "" {
			continue
		}
		if blank(call.Arguments) {
			call.Arguments = ev.Delta.PartialJSON
		} else {
			call.Arguments += ev.Delta.PartialJSON
		}
	}
	return calls, lines.Err()
}
