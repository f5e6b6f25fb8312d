package azurerawmap

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"maps"
	"slices"
)

type update struct {
	Choices []struct {
		Delta struct {
			ToolCalls []map[string]any `json:"tool_calls"`
		} `json:"delta"`
	} `json:"choices"`
}

// Call is a finished tool call.
type Call struct {
	ID        string
	Name      string
	Arguments string
}

// Complete reads a streamed completion and returns its tool calls.
func Complete(body io.Reader) ([]Call, error) {
	open := map[int]*Call{}
	scanner := bufio.NewScanner(body)
	for scanner.Scan() {
		raw, found := bytes.CutPrefix(scanner.Bytes(), []byte("data: "))
		if !found {
			continue
		}
		if string(raw) == "[DONE]" {
			break
		}
		var u update
		if err := json.Unmarshal(raw, &u); err != nil {
			return nil, err
		}
		applyUpdate(u, open)
	}
	if err := scanner.Err(); err != nil {
		return nil, err
	}
	var calls []Call
	for _, k := range slices.Sorted(maps.Keys(open)) {
		calls = append(calls, *open[k])
	}
	return calls, nil
}

func applyUpdate(u update, open map[int]*Call) {
	for _, choice := range u.Choices {
		for idx, entry := range choice.Delta.ToolCalls {
			if _, seen := open[idx]; !seen {
				id, _ := entry["id"].(string)
				open[idx] = &Call{ID: id}
			}
			fn, _ := entry["function"].(map[string]any)
			if name, _ := fn["name"].(string); name != "" {
				open[idx].Name = name
			}
			if text, ok := fn["arguments"].(string); ok {
				open[idx].Arguments += text // want `wrongindex: open is keyed on idx, the position in the chunk`
			}
		}
	}
}
