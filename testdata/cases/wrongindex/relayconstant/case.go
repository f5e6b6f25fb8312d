package relayconstant

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"strings"
)

type upstreamEvent struct {
	Type         string `json:"type"`
	Index        int    `json:"index"`
	ContentBlock struct {
		Type string `json:"type"`
		ID   string `json:"id"`
		Name string `json:"name"`
	} `json:"content_block"`
	Delta struct {
		Type        string `json:"type"`
		Text        string `json:"text"`
		PartialJSON string `json:"partial_json"`
	} `json:"delta"`
}

type outChunk struct {
	Choices []outChoice `json:"choices"`
}

type outChoice struct {
	Index int      `json:"index"`
	Delta outDelta `json:"delta"`
}

type outDelta struct {
	Content   string        `json:"content,omitempty"`
	ToolCalls []outToolCall `json:"tool_calls,omitempty"`
}

type outToolCall struct {
	Index    *int        `json:"index,omitempty"`
	ID       string      `json:"id,omitempty"`
	Type     string      `json:"type,omitempty"`
	Function outFunction `json:"function"`
}

type outFunction struct {
	Name      string `json:"name,omitempty"`
	Arguments string `json:"arguments"`
}

func ptr[T any](v T) *T { return &v }

// Relay rewrites a Messages stream as a chat-completions stream.
func Relay(w io.Writer, upstream io.Reader) error {
	lines := bufio.NewScanner(upstream)
	for lines.Scan() {
		data, ok := strings.CutPrefix(lines.Text(), "data: ")
		if !ok {
			continue
		}
		var ev upstreamEvent
		if err := json.Unmarshal([]byte(data), &ev); err != nil {
			return err
		}
		delta, send := convert(&ev)
		if !send {
			continue
		}
		encoded, err := json.Marshal(outChunk{Choices: []outChoice{{Delta: delta}}})
		if err != nil {
			return err
		}
		fmt.Fprintf(w, "data: %s\n\n", encoded)
	}
	return lines.Err()
}

func convert(ev *upstreamEvent) (outDelta, bool) {
	var delta outDelta
	switch {
	case ev.Type == "content_block_start" && ev.ContentBlock.Type == "tool_use":
		delta.ToolCalls = []outToolCall{{
			Index:    ptr(0), // want `wrongindex: the outgoing index is 0, a constant`
			ID:       ev.ContentBlock.ID,
			Type:     "function",
			Function: outFunction{Name: ev.ContentBlock.Name},
		}}
	case ev.Delta.Type == "input_json_delta":
		delta.ToolCalls = []outToolCall{{
			Index:    ptr(0), // want `wrongindex: the outgoing index is 0`
			Function: outFunction{Arguments: ev.Delta.PartialJSON},
		}}
	case ev.Delta.Type == "text_delta":
		delta.Content = ev.Delta.Text
	default:
		return delta, false
	}
	return delta, true
}
