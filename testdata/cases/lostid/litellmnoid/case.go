package litellmnoid

import (
	"bufio"
	"encoding/json"
	"io"
	"maps"
	"slices"
	"strings"
)

type StreamPart struct {
	Choices []StreamChoice `json:"choices"`
}

type StreamChoice struct {
	Index int   `json:"index"`
	Delta Delta `json:"delta"`
}

type Delta struct {
	Content   string          `json:"content,omitempty"`
	ToolCalls []DeltaToolCall `json:"tool_calls,omitempty"`
}

type DeltaToolCall struct {
	Index    int      `json:"index"`
	ID       string   `json:"id,omitempty"`
	Type     string   `json:"type,omitempty"`
	Function Function `json:"function"`
}

type Function struct {
	Name      string `json:"name,omitempty"`
	Arguments string `json:"arguments"`
}

type gatheredArgs struct {
	Function Function
}

// LLM talks to any provider behind an OpenAI-compatible router.
type LLM struct {
	OnText func(string)
}

// Call reads one streamed reply and returns the tool calls in it.
func (l *LLM) Call(body io.Reader) ([]DeltaToolCall, error) {
	gathered := make(map[int]*gatheredArgs)
	scanner := bufio.NewScanner(body)
	for scanner.Scan() {
		data, ok := strings.CutPrefix(scanner.Text(), "data: ")
		if !ok || data == "[DONE]" {
			continue
		}
		var part StreamPart
		if err := json.Unmarshal([]byte(data), &part); err != nil {
			return nil, err
		}
		if len(part.Choices) == 0 {
			continue
		}
		delta := part.Choices[0].Delta
		if delta.Content != "" && l.OnText != nil {
			l.OnText(delta.Content)
		}
		l.takeToolCalls(delta.ToolCalls, gathered)
	}
	if err := scanner.Err(); err != nil {
		return nil, err
	}

	var calls []DeltaToolCall
	for _, index := range slices.Sorted(maps.Keys(gathered)) {
		entry := gathered[index]
		calls = append(calls, DeltaToolCall{ // want `lostid: the call is rebuilt from entry, which never gets toolCall\.ID`
			Index:    index,
			Type:     "function",
			Function: entry.Function,
		})
	}
	return calls, nil
}

func (l *LLM) takeToolCalls(toolCalls []DeltaToolCall, gathered map[int]*gatheredArgs) {
	for _, toolCall := range toolCalls {
		entry, ok := gathered[toolCall.Index]
		if !ok {
			entry = &gatheredArgs{}
			gathered[toolCall.Index] = entry
		}
		if toolCall.Function.Name != "" {
			entry.Function.Name = toolCall.Function.Name
		}
		entry.Function.Arguments += toolCall.Function.Arguments
	}
}
