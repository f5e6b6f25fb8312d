package eventnoid

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"maps"
	"slices"
	"strings"
)

type ssePayload struct {
	Choices []struct {
		Delta struct {
			Content   string      `json:"content"`
			ToolCalls []toolDelta `json:"tool_calls"`
		} `json:"delta"`
		FinishReason string `json:"finish_reason"`
	} `json:"choices"`
}

type toolDelta struct {
	Index    int    `json:"index"`
	ID       string `json:"id"`
	Type     string `json:"type"`
	Function struct {
		Name      string `json:"name"`
		Arguments string `json:"arguments"`
	} `json:"function"`
}

// Event is something for the agent loop to act on.
type Event struct {
	Kind       string
	Text       string
	ToolCallID string
	ToolName   string
	ToolInput  json.RawMessage
}

type openCall struct {
	id, name string
	input    strings.Builder
}

type pump struct {
	out   chan<- Event
	calls map[int]*openCall
}

// Run sends the reply's events to out and closes it.
func Run(body io.Reader, out chan<- Event) error {
	defer close(out)
	p := &pump{out: out, calls: map[int]*openCall{}}
	scanner := bufio.NewScanner(body)
	for scanner.Scan() {
		payload, found := bytes.CutPrefix(scanner.Bytes(), []byte("data: "))
		if !found {
			continue
		}
		if string(payload) == "[DONE]" {
			break
		}
		var msg ssePayload
		if err := json.Unmarshal(payload, &msg); err != nil {
			return err
		}
		for _, choice := range msg.Choices {
			if choice.Delta.Content != "" {
				out <- Event{Kind: "text", Text: choice.Delta.Content}
			}
			for _, td := range choice.Delta.ToolCalls {
				p.absorb(td)
			}
		}
	}
	if err := scanner.Err(); err != nil {
		return err
	}
	p.flush()
	return nil
}

func (p *pump) absorb(td toolDelta) {
	if p.calls[td.Index] == nil {
		p.calls[td.Index] = &openCall{}
	}
	c := p.calls[td.Index]
	if td.ID != "" {
		c.id = td.ID
	}
	if td.Function.Name != "" {
		c.name = td.Function.Name
	}
	c.input.WriteString(td.Function.Arguments)
}

func (p *pump) flush() {
	for _, i := range slices.Sorted(maps.Keys(p.calls)) {
		c := p.calls[i]
		p.out <- Event{Kind: "tool_call", ToolName: c.name, ToolInput: json.RawMessage(c.input.String())} // want `lostid: the call is rebuilt without c\.id`
	}
	clear(p.calls)
}
