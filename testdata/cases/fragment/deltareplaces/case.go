package deltareplaces

import (
	"bufio"
	"encoding/json"
	"io"
	"strings"
)

type Event struct {
	Type        string `json:"type"`
	OutputIndex int    `json:"output_index"`
	ItemID      string `json:"item_id"`
	Delta       string `json:"delta"`
	Arguments   string `json:"arguments"`
	Item        struct {
		Type      string `json:"type"`
		ID        string `json:"id"`
		CallID    string `json:"call_id"`
		Name      string `json:"name"`
		Arguments string `json:"arguments"`
	} `json:"item"`
}

type Call struct{ CallID, Name, Arguments string }

func Calls(body io.Reader) ([]Call, error) {
	var calls []Call
	text := map[string]string{}
	scanner := bufio.NewScanner(body)
	for scanner.Scan() {
		data, ok := strings.CutPrefix(scanner.Text(), "data: ")
		if !ok || data == "[DONE]" {
			continue
		}
		var ev Event
		if err := json.Unmarshal([]byte(data), &ev); err != nil {
			return nil, err
		}
		switch ev.Type {
		case "response.function_call_arguments.delta":
			text[ev.ItemID] = ev.Delta // want `fragment: each piece of ev\.Delta is written over text\[ev\.ItemID\]`
		case "response.output_item.done":
			if ev.Item.Type == "function_call" {
				calls = append(calls, Call{CallID: ev.Item.CallID, Name: ev.Item.Name, Arguments: text[ev.Item.ID]})
				delete(text, ev.Item.ID)
			}
		}
	}
	return calls, scanner.Err()
}
