package piecesthenwhole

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

type Call struct {
	ID        string
	Name      string
	Arguments string
}

func Calls(body io.Reader) ([]Call, error) {
	pieces := map[int][]string{}
	var calls []Call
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
		if ev.Type == "response.function_call_arguments.delta" {
			pieces[ev.OutputIndex] = append(pieces[ev.OutputIndex], ev.Delta)
		} else if ev.Type == "response.output_item.done" && ev.Item.Type == "function_call" {
			pieces[ev.OutputIndex] = append(pieces[ev.OutputIndex], ev.Item.Arguments) // want `replay: ev\.Item\.Arguments is the whole of the arguments, and is appended after their fragments`
			calls = append(calls, Call{ID: ev.Item.CallID, Name: ev.Item.Name, Arguments: strings.Join(pieces[ev.OutputIndex], "")})
			delete(pieces, ev.OutputIndex)
		}
	}
	return calls, scanner.Err()
}
