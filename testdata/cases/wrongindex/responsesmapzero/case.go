package responsesmapzero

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

type object = map[string]any

func chunkOf(call object) object {
	return object{"choices": []object{{"index": 0, "delta": object{"tool_calls": []object{call}}}}}
}

func Translate(body io.Reader) ([]object, error) {
	var out []object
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
		switch {
		case ev.Type == "response.output_item.added" && ev.Item.Type == "function_call":
			out = append(out, chunkOf(object{
				"index":    0, // want `wrongindex: the outgoing index is 0, a constant`
				"id":       ev.Item.CallID,
				"type":     "function",
				"function": object{"name": ev.Item.Name, "arguments": ""},
			}))
		case ev.Type == "response.function_call_arguments.delta":
			out = append(out, chunkOf(object{"index": 0, "function": object{"arguments": ev.Delta}})) // want `wrongindex: the outgoing index is 0`
		}
	}
	return out, scanner.Err()
}
