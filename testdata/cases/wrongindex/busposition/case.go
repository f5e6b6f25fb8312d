package busposition

import (
	"encoding/json"
)

type streamResponse struct {
	Choices []struct {
		Delta struct {
			ToolCalls []struct {
				Index    int    `json:"index"`
				ID       string `json:"id"`
				Function struct {
					Name      string `json:"name"`
					Arguments string `json:"arguments"`
				} `json:"function"`
			} `json:"tool_calls"`
		} `json:"delta"`
	} `json:"choices"`
}

type ToolCallDelta struct {
	Index          int
	ID             string
	Name           string
	ArgumentsDelta string
}

type StreamEvent struct {
	ToolCall *ToolCallDelta
	Err      error
}

func Events(frames <-chan json.RawMessage) <-chan StreamEvent {
	events := make(chan StreamEvent)
	go func() {
		defer close(events)
		for frame := range frames {
			var r streamResponse
			if err := json.Unmarshal(frame, &r); err != nil {
				events <- StreamEvent{Err: err}
				return
			}
			if len(r.Choices) == 0 {
				continue
			}
			parts := r.Choices[0].Delta.ToolCalls
			for k := 0; k < len(parts); k++ {
				p := &parts[k]
				events <- StreamEvent{ToolCall: &ToolCallDelta{Index: k, ID: p.ID, Name: p.Function.Name, ArgumentsDelta: p.Function.Arguments}} // want `wrongindex: the outgoing index is k, the position in the chunk`
			}
		}
	}()
	return events
}
