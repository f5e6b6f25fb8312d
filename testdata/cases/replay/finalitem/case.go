package finalitem

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"strings"
)

type responseEvent struct {
	Type        string `json:"type"`
	OutputIndex int    `json:"output_index"`
	Delta       string `json:"delta"`
	Item        struct {
		Type      string `json:"type"`
		CallID    string `json:"call_id"`
		Name      string `json:"name"`
		Arguments string `json:"arguments"`
	} `json:"item"`
}

// Call is a finished tool call.
type Call struct {
	CallID    string
	Name      string
	Arguments string
}

// Read passes each function call to dispatch as soon as it is complete.
func Read(body io.Reader, dispatch func(Call)) error {
	args := map[int]*strings.Builder{}
	buffer := func(index int) *strings.Builder {
		if args[index] == nil {
			args[index] = &strings.Builder{}
		}
		return args[index]
	}
	scanner := bufio.NewScanner(body)
	for scanner.Scan() {
		raw, found := bytes.CutPrefix(scanner.Bytes(), []byte("data: "))
		if !found {
			continue
		}
		var e responseEvent
		if err := json.Unmarshal(raw, &e); err != nil {
			return err
		}
		switch e.Type {
		case "response.function_call_arguments.delta":
			buffer(e.OutputIndex).WriteString(e.Delta)
		case "response.output_item.done":
			if e.Item.Type != "function_call" {
				continue
			}
			b := buffer(e.OutputIndex)
			b.WriteString(e.Item.Arguments) // want `replay: e\.Item\.Arguments is the whole of the arguments, and is appended after their fragments`
			dispatch(Call{CallID: e.Item.CallID, Name: e.Item.Name, Arguments: b.String()})
			delete(args, e.OutputIndex)
		}
	}
	return scanner.Err()
}
