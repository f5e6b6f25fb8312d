// Package wire holds the types and the reading that the other fixtures share.
package wire

import (
	"bufio"
	"encoding/json"
	"io"
	"iter"
	"maps"
	"slices"
	"strings"
)

type Chunk struct {
	Choices []Choice `json:"choices"`
}

type Choice struct {
	Delta        Message `json:"delta"`
	FinishReason string  `json:"finish_reason,omitempty"`
}

type Message struct {
	Role       string     `json:"role,omitempty"`
	Content    string     `json:"content,omitempty"`
	ToolCalls  []ToolCall `json:"tool_calls,omitempty"`
	ToolCallID string     `json:"tool_call_id,omitempty"`
}

type ToolCall struct {
	Index    int      `json:"index"`
	ID       string   `json:"id,omitempty"`
	Function Function `json:"function"`
}

type Function struct {
	Name      string `json:"name,omitempty"`
	Arguments string `json:"arguments"`
}

// An Event is Anthropic's.
type Event struct {
	Type  string `json:"type"`
	Index int    `json:"index"`
	Block Block  `json:"content_block"`
	Delta struct {
		PartialJSON string `json:"partial_json"`
	} `json:"delta"`
}

type Block struct {
	Type      string `json:"type"`
	ID        string `json:"id,omitempty"`
	Name      string `json:"name,omitempty"`
	Input     any    `json:"input,omitempty"`
	ToolUseID string `json:"tool_use_id,omitempty"`
	Content   string `json:"content,omitempty"`
}

// A Generated is a chunk from Gemini.
type Generated struct {
	Candidates []struct {
		Content struct {
			Parts []Part `json:"parts"`
		} `json:"content"`
		FinishReason string `json:"finishReason"`
	} `json:"candidates"`
}

type Part struct {
	Signature    string `json:"thoughtSignature"`
	FunctionCall *struct {
		Name string          `json:"name"`
		Args json.RawMessage `json:"args"`
	} `json:"functionCall"`
}

type Call struct{ ID, Name, Arguments string }

// Events yields each event of a body.
func Events[T any](body io.Reader) iter.Seq[T] {
	return func(yield func(T) bool) {
		lines := bufio.NewScanner(body)
		lines.Buffer(nil, 1<<20)
		for lines.Scan() {
			var event T
			data, ok := strings.CutPrefix(lines.Text(), "data:")
			if ok && json.Unmarshal([]byte(data), &event) == nil && !yield(event) {
				return
			}
		}
	}
}

// Slots joins fragments by their index.
type Slots map[int]*Call

func (s Slots) Add(tc ToolCall) {
	if s[tc.Index] == nil {
		s[tc.Index] = &Call{ID: tc.ID, Name: tc.Function.Name}
	}
	s[tc.Index].Arguments += tc.Function.Arguments
}

func (s Slots) Calls() (calls []Call) {
	for _, index := range slices.Sorted(maps.Keys(s)) {
		calls = append(calls, *s[index])
	}
	return calls
}
