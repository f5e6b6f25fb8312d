package truncatethenwriteok

import (
	"bufio"
	"encoding/json"
	"io"
	"strings"
)

type event struct {
	Type        string `json:"type"`
	OutputIndex int    `json:"output_index"`
	Delta       string `json:"delta"`
	Arguments   string `json:"arguments"`
	Item        struct {
		Type   string `json:"type"`
		ID     string `json:"id"`
		CallID string `json:"call_id"`
		Name   string `json:"name"`
	} `json:"item"`
}

// Call is a function call.
type Call struct {
	CallID, Name string
	Raw          []byte
}

func (c *Call) rewind()        { c.Raw = c.Raw[:0] }
func (c *Call) write(s string) { c.Raw = append(c.Raw, s...) }

// Read joins the function calls of a Responses stream.
func Read(r io.Reader) ([]*Call, error) {
	var calls []*Call
	open := map[int]*Call{}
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
		if ev.Type == "response.output_item.added" && ev.Item.Type == "function_call" {
			open[ev.OutputIndex] = &Call{CallID: ev.Item.CallID, Name: ev.Item.Name}
			calls = append(calls, open[ev.OutputIndex])
		}
		call := open[ev.OutputIndex]
		if call == nil {
			continue
		}
		switch ev.Type {
		case "response.function_call_arguments.delta":
			call.write(ev.Delta)
		case "response.function_call_arguments.done":
			call.rewind()
			call.write(ev.Arguments)
		}
	}
	return calls, sc.Err()
}
