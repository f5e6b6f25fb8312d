package anthropicnamedzero

import (
	"bufio"
	"encoding/json"
	"io"
	"strings"
)

type Event struct {
	Type         string `json:"type"`
	Index        int    `json:"index"`
	ContentBlock struct {
		Type  string          `json:"type"`
		ID    string          `json:"id"`
		Name  string          `json:"name"`
		Input json.RawMessage `json:"input"`
	} `json:"content_block"`
	Delta struct {
		Type        string `json:"type"`
		PartialJSON string `json:"partial_json"`
	} `json:"delta"`
}

type outChunk struct {
	Choices []outChoice `json:"choices"`
}

type outChoice struct {
	Index int `json:"index"`
	Delta struct {
		ToolCalls []outCall `json:"tool_calls,omitempty"`
	} `json:"delta"`
}

type outFunction struct {
	Name      string `json:"name,omitempty"`
	Arguments string `json:"arguments"`
}

type outCall struct {
	Index    int         `json:"index"`
	ID       string      `json:"id,omitempty"`
	Function outFunction `json:"function"`
}

const defaultToolIndex = 0

func toolChunk(index int, id, name, args string) outChunk {
	var c outChoice
	c.Delta.ToolCalls = []outCall{{Index: index, ID: id, Function: outFunction{Name: name, Arguments: args}}} // want `wrongindex: the outgoing index is 0, a constant`
	return outChunk{Choices: []outChoice{c}}
}

func translate(body io.Reader) ([]outChunk, error) {
	var out []outChunk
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
		case ev.Type == "content_block_start" && ev.ContentBlock.Type == "tool_use":
			out = append(out, toolChunk(defaultToolIndex, ev.ContentBlock.ID, ev.ContentBlock.Name, ""))
		case ev.Type == "content_block_delta" && ev.Delta.Type == "input_json_delta":
			out = append(out, toolChunk(defaultToolIndex, "", "", ev.Delta.PartialJSON))
		}
	}
	return out, scanner.Err()
}
