// Package sdk stands in for a provider's SDK.
package sdk

import (
	"bufio"
	"encoding/json"
	"io"
	"strings"
)

type Chunk struct {
	Choices []struct {
		Delta struct {
			ToolCalls []ToolCallDelta `json:"tool_calls"`
		} `json:"delta"`
	} `json:"choices"`
}

type ToolCallDelta struct {
	Index    int    `json:"index"`
	ID       string `json:"id"`
	Function struct {
		Name      string `json:"name"`
		Arguments string `json:"arguments"`
	} `json:"function"`
}

// A Stream yields the chunks of a chat completions response.
type Stream struct {
	lines   *bufio.Scanner
	current Chunk
	err     error
}

func NewStream(body io.Reader) *Stream {
	lines := bufio.NewScanner(body)
	lines.Buffer(nil, 1<<20)
	return &Stream{lines: lines}
}

func (s *Stream) Next() bool {
	for s.lines.Scan() {
		if data, ok := strings.CutPrefix(s.lines.Text(), "data:"); ok && strings.TrimSpace(data) != "[DONE]" {
			s.current = Chunk{}
			s.err = json.Unmarshal([]byte(data), &s.current)
			return s.err == nil
		}
	}
	s.err = s.lines.Err()
	return false
}

func (s *Stream) Current() Chunk { return s.current }

func (s *Stream) Err() error { return s.err }
