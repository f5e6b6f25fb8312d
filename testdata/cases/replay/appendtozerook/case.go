package appendtozerook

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
	ID, Name  string
	Arguments []byte
}

func Collect(body io.Reader) ([]*Call, error) {
	var calls []*Call
	items := map[string]*Call{}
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
		if ev.Type == "response.output_item.added" && ev.Item.Type == "function_call" {
			items[ev.Item.ID] = &Call{ID: ev.Item.CallID, Name: ev.Item.Name}
			calls = append(calls, items[ev.Item.ID])
		}
		call := items[ev.ItemID]
		if call == nil {
			continue
		}
		switch ev.Type {
		case "response.function_call_arguments.delta":
			call.Arguments = append(call.Arguments, ev.Delta...)
		case "response.function_call_arguments.done":
			call.Arguments = append(call.Arguments[:0], ev.Arguments...)
		}
	}
	return calls, lines.Err()
}
