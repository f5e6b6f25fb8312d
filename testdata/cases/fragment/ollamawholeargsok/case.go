package ollamawholeargsok

import (
	"encoding/json"
	"fmt"
	"io"
)

type chatResponse struct {
	Message struct {
		ToolCalls []struct {
			ID       string `json:"id"`
			Function struct {
				Index     int             `json:"index,omitempty"`
				Name      string          `json:"name"`
				Arguments json.RawMessage `json:"arguments"`
			} `json:"function"`
		} `json:"tool_calls"`
	} `json:"message"`
	Done bool `json:"done"`
}

// Invocation is a call ready to run.
type Invocation struct {
	ID, Name string
	Args     map[string]string
}

func chat(r io.Reader, fn func(chatResponse) error) error {
	for dec := json.NewDecoder(r); dec.More(); {
		var resp chatResponse
		if err := dec.Decode(&resp); err != nil {
			return err
		}
		if err := fn(resp); err != nil {
			return err
		}
	}
	return nil
}

// Read returns the calls of a native Ollama stream.
func Read(r io.Reader) (calls []Invocation, err error) {
	err = chat(r, func(delta chatResponse) error {
		for _, tc := range delta.Message.ToolCalls {
			if tc.Function.Name == "" {
				continue
			}
			inv := Invocation{Name: tc.Function.Name}
			if err := json.Unmarshal(tc.Function.Arguments, &inv.Args); err != nil {
				return err
			}
			if inv.ID = tc.ID; inv.ID == "" {
				inv.ID = fmt.Sprintf("call_%d", len(calls))
			}
			calls = append(calls, inv)
		}
		return nil
	})
	return calls, err
}
