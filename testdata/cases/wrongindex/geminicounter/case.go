package geminicounter

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
)

type generateResponse struct {
	Candidates []struct {
		Content struct {
			Parts []part `json:"parts"`
		} `json:"content"`
	} `json:"candidates"`
}

type part struct {
	Text         string `json:"text"`
	FunctionCall *struct {
		ID   string          `json:"id"`
		Name string          `json:"name"`
		Args json.RawMessage `json:"args"`
	} `json:"functionCall"`
}

type Chunk struct {
	Choices []Choice `json:"choices"`
}

type Choice struct {
	Index int   `json:"index"`
	Delta Delta `json:"delta"`
}

type Delta struct {
	Content   string     `json:"content,omitempty"`
	ToolCalls []ToolCall `json:"tool_calls,omitempty"`
}

type ToolCall struct {
	Index    int      `json:"index"`
	ID       string   `json:"id,omitempty"`
	Type     string   `json:"type,omitempty"`
	Function Function `json:"function"`
}

type Function struct {
	Name      string `json:"name,omitempty"`
	Arguments string `json:"arguments"`
}

// Convert passes each Gemini response to send as a chat-completion chunk.
func Convert(body io.Reader, send func(Chunk)) error {
	sc := bufio.NewScanner(body)
	for sc.Scan() {
		raw, found := bytes.CutPrefix(sc.Bytes(), []byte("data: "))
		if !found {
			continue
		}
		var resp generateResponse
		if err := json.Unmarshal(raw, &resp); err != nil {
			return err
		}
		for _, cand := range resp.Candidates {
			send(Chunk{Choices: []Choice{{Delta: deltaOf(cand.Content.Parts)}}})
		}
	}
	return sc.Err()
}

func deltaOf(parts []part) Delta {
	var delta Delta
	next := 0
	for _, p := range parts {
		delta.Content += p.Text
		if p.FunctionCall == nil {
			continue
		}
		delta.ToolCalls = append(delta.ToolCalls, ToolCall{
			Index:    next, // want `wrongindex: the outgoing index is next, a count that restarts with each chunk`
			ID:       p.FunctionCall.ID,
			Type:     "function",
			Function: Function{Name: p.FunctionCall.Name, Arguments: string(p.FunctionCall.Args)},
		})
		next++
	}
	return delta
}
