package literalstart

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"strings"
)

type apiChunk struct {
	Choices []struct {
		Delta struct {
			Content   string        `json:"content"`
			ToolCalls []apiToolCall `json:"tool_calls"`
		} `json:"delta"`
		FinishReason string `json:"finish_reason"`
	} `json:"choices"`
}

type apiToolCall struct {
	Index    int    `json:"index"`
	ID       string `json:"id"`
	Type     string `json:"type"`
	Function struct {
		Name      string `json:"name"`
		Arguments string `json:"arguments"`
	} `json:"function"`
}

// Use is a finished tool call.
type Use struct {
	ID    string
	Name  string
	Input []byte
}

type table struct {
	rows  []*Use
	index map[int]*Use
}

func (t *table) put(tc apiToolCall) {
	row, ok := t.index[tc.Index]
	if !ok {
		row = &Use{ID: tc.ID, Name: tc.Function.Name, Input: []byte(tc.Function.Arguments)}
		t.index[tc.Index] = row
		t.rows = append(t.rows, row)
	}
	row.Input = append(row.Input, tc.Function.Arguments...) // want `replay: row\.Input starts with tc\.Function\.Arguments \(line \d+\) and then gets it again`
}

// Uses returns the tool uses in a streamed reply.
func Uses(body io.Reader) ([]*Use, error) {
	t := table{index: map[int]*Use{}}
	sc := bufio.NewScanner(body)
	for sc.Scan() {
		line := sc.Text()
		if !strings.HasPrefix(line, "data:") {
			continue
		}
		payload := strings.TrimSpace(line[len("data:"):])
		if payload == "[DONE]" {
			break
		}
		var chunk apiChunk
		if err := json.Unmarshal([]byte(payload), &chunk); err != nil {
			return nil, fmt.Errorf("decode event: %w", err)
		}
		for _, choice := range chunk.Choices {
			for _, tc := range choice.Delta.ToolCalls {
				t.put(tc)
			}
		}
	}
	return t.rows, sc.Err()
}
