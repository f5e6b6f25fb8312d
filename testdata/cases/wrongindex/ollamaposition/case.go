package ollamaposition

import (
	"encoding/json"
	"io"
)

type nativeChunk struct {
	Message struct {
		Content   string       `json:"content"`
		ToolCalls []nativeCall `json:"tool_calls"`
	} `json:"message"`
	Done bool `json:"done"`
}

type nativeCall struct {
	ID       string `json:"id"`
	Function struct {
		Index     int             `json:"index"`
		Name      string          `json:"name"`
		Arguments json.RawMessage `json:"arguments"`
	} `json:"function"`
}

type Chunk struct {
	Choices []Choice `json:"choices"`
}

type Choice struct {
	Index int   `json:"index"`
	Delta Delta `json:"delta"`
}

type Delta struct {
	Content   string          `json:"content,omitempty"`
	ToolCalls []ToolCallDelta `json:"tool_calls,omitempty"`
}

type ToolCallDelta struct {
	Index    int           `json:"index"`
	ID       string        `json:"id,omitempty"`
	Type     string        `json:"type,omitempty"`
	Function FunctionDelta `json:"function"`
}

type FunctionDelta struct {
	Name      string `json:"name,omitempty"`
	Arguments string `json:"arguments"`
}

// Translate turns Ollama's NDJSON reply into chat-completion chunks.
func Translate(body io.Reader, emit func(Chunk)) error {
	dec := json.NewDecoder(body)
	for dec.More() {
		var native nativeChunk
		if err := dec.Decode(&native); err != nil {
			return err
		}
		if native.Done {
			break
		}
		delta := Delta{Content: native.Message.Content}
		for i, call := range native.Message.ToolCalls {
			delta.ToolCalls = append(delta.ToolCalls, ToolCallDelta{
				Index: i, // want `wrongindex: the outgoing index is i, the position in the chunk`
				ID:    call.ID,
				Type:  "function",
				Function: FunctionDelta{
					Name:      call.Function.Name,
					Arguments: string(call.Function.Arguments),
				},
			})
		}
		emit(Chunk{Choices: []Choice{{Index: 0, Delta: delta}}})
	}
	return nil
}
