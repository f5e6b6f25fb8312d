package maporder

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
)

type sseChunk struct {
	Choices []struct {
		Delta struct {
			Content   string `json:"content"`
			ToolCalls []struct {
				Index    int    `json:"index"`
				ID       string `json:"id"`
				Function struct {
					Name      string `json:"name"`
					Arguments string `json:"arguments"`
				} `json:"function"`
			} `json:"tool_calls"`
		} `json:"delta"`
		FinishReason string `json:"finish_reason"`
	} `json:"choices"`
}

// ToolCall is a finished tool call.
type ToolCall struct {
	ID        string
	Name      string
	Arguments string
}

// Parse returns the text and the tool calls of a streamed reply.
func Parse(r io.Reader) (string, []ToolCall, error) {
	var text string
	accum := map[int]*ToolCall{}
	scanner := bufio.NewScanner(r)
	for scanner.Scan() {
		raw, found := bytes.CutPrefix(scanner.Bytes(), []byte("data: "))
		if !found {
			continue
		}
		if string(raw) == "[DONE]" {
			break
		}
		var chunk sseChunk
		if err := json.Unmarshal(raw, &chunk); err != nil {
			return "", nil, err
		}
		for _, c := range chunk.Choices {
			text += c.Delta.Content
			for _, tc := range c.Delta.ToolCalls {
				if _, ok := accum[tc.Index]; !ok {
					accum[tc.Index] = &ToolCall{ID: tc.ID, Name: tc.Function.Name}
				}
				accum[tc.Index].Arguments += tc.Function.Arguments
			}
		}
	}
	if err := scanner.Err(); err != nil {
		return "", nil, err
	}
	var calls []ToolCall
	for _, call := range accum { // want `flushorder: calls leave the map accum in random order`
		calls = append(calls, *call)
	}
	return text, calls, nil
}
