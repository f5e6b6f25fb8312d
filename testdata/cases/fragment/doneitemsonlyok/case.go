package doneitemsonlyok

import (
	"bufio"
	"encoding/json"
	"io"
	"strings"
)

type event struct {
	Type        string `json:"type"`
	OutputIndex int    `json:"output_index"`
	ItemID      string `json:"item_id"`
	Delta       string `json:"delta"`
	Arguments   string `json:"arguments"`
	Item        item   `json:"item"`
}

type item struct {
	Type      string `json:"type"`
	ID        string `json:"id"`
	CallID    string `json:"call_id"`
	Name      string `json:"name"`
	Arguments string `json:"arguments"`
}

type Call struct {
	ID        string
	Name      string
	Arguments string
}

func finished(ev event) bool {
	return strings.HasSuffix(ev.Type, "output_item.done") && ev.Item.Type == "function_call"
}

func Collect(body io.Reader) ([]Call, error) {
	var calls []Call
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
		if !finished(ev) {
			continue
		}
		var args map[string]any
		if err := json.Unmarshal([]byte(ev.Item.Arguments), &args); err != nil {
			return nil, err
		}
		calls = append(calls, Call{ID: ev.Item.CallID, Name: ev.Item.Name, Arguments: ev.Item.Arguments})
	}
	return calls, lines.Err()
}
