package ollamarandomid

import (
	"crypto/rand"
	"encoding/hex"
	"encoding/json"
	"io"
)

type chatLine struct {
	Message struct {
		Content   string         `json:"content"`
		ToolCalls []chatToolCall `json:"tool_calls"`
	} `json:"message"`
	Done bool `json:"done"`
}

type chatToolCall struct {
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

// Parse reads Ollama's NDJSON reply as chat-completion chunks.
func Parse(body io.Reader) ([]Chunk, error) {
	var chunks []Chunk
	dec := json.NewDecoder(body)
	for dec.More() {
		var line chatLine
		if err := dec.Decode(&line); err != nil {
			return nil, err
		}
		chunks = append(chunks, toChunk(line))
	}
	return chunks, nil
}

func toChunk(line chatLine) Chunk {
	delta := Delta{Content: line.Message.Content}
	for _, tc := range line.Message.ToolCalls {
		delta.ToolCalls = append(delta.ToolCalls, ToolCall{
			Index:    tc.Function.Index,
			ID:       newCallID(), // want `lostid: a generated id takes the place of tc\.ID, which is never read`
			Type:     "function",
			Function: Function{Name: tc.Function.Name, Arguments: string(tc.Function.Arguments)},
		})
	}
	return Chunk{Choices: []Choice{{Delta: delta}}}
}

func newCallID() string {
	var b [12]byte
	rand.Read(b[:])
	return "call_" + hex.EncodeToString(b[:])
}
