package idasmapkeyok

import (
	"bufio"
	"cmp"
	"encoding/json"
	"io"
	"strings"

	openai "github.com/sashabaranov/go-openai"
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

type pending struct {
	name string
	args strings.Builder
}

func (p *pending) call() openai.ToolCall {
	return openai.ToolCall{Type: openai.ToolTypeFunction, Function: openai.FunctionCall{Name: p.name, Arguments: cmp.Or(p.args.String(), "{}")}}
}

func Collect(body io.Reader) ([]openai.ToolCall, error) {
	byID := map[string]*pending{}
	var order []string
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
			byID[ev.Block.ID] = &pending{name: ev.Block.Name}
			order = append(order, ev.Block.ID)
		} else if ev.Delta.Type == "input_json_delta" && len(order) > 0 {
			byID[order[len(order)-1]].args.WriteString(ev.Delta.PartialJSON)
		}
	}
	var calls []openai.ToolCall
	for _, key := range order {
		tc := byID[key].call()
		tc.ID = key
		calls = append(calls, tc)
	}
	return calls, lines.Err()
}
