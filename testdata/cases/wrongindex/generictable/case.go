package generictable

import (
	"bufio"
	"encoding/json"
	"io"
	"strings"
)

type streamResponse struct {
	Choices []struct {
		Delta struct {
			ToolCalls []struct {
				Index    int    `json:"index"`
				ID       string `json:"id"`
				Function struct {
					Name      string `json:"name"`
					Arguments string `json:"arguments"`
				} `json:"function"`
			} `json:"tool_calls"`
		} `json:"delta"`
	} `json:"choices"`
}

type table[K comparable, V any] struct {
	byKey map[K]*V
	items []*V
}

func (t *table[K, V]) at(key K) *V {
	if v, ok := t.byKey[key]; ok {
		return v
	}
	if t.byKey == nil {
		t.byKey = map[K]*V{}
	}
	v := new(V)
	t.byKey[key] = v
	t.items = append(t.items, v)
	return v
}

type Call struct{ ID, Name, Args string }

func Parse(body io.Reader) ([]*Call, error) {
	var calls table[int, Call]
	scanner := bufio.NewScanner(body)
	for scanner.Scan() {
		data, ok := strings.CutPrefix(scanner.Text(), "data: ")
		if !ok || data == "[DONE]" {
			continue
		}
		var ev streamResponse
		if err := json.Unmarshal([]byte(data), &ev); err != nil {
			return nil, err
		}
		if len(ev.Choices) == 0 {
			continue
		}
		parts := ev.Choices[0].Delta.ToolCalls
		for j := range len(parts) {
			c := calls.at(j)
			if parts[j].ID != "" {
				c.ID, c.Name = parts[j].ID, parts[j].Function.Name
			}
			c.Args = c.Args + parts[j].Function.Arguments // want `wrongindex: t\.byKey is keyed on j, the position in the chunk`
		}
	}
	return calls.items, scanner.Err()
}
