package unboundedslice

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
)

type streamChunk struct {
	Choices []struct {
		Delta struct {
			Content   string       `json:"content"`
			ToolCalls []streamCall `json:"tool_calls"`
		} `json:"delta"`
		FinishReason string `json:"finish_reason"`
	} `json:"choices"`
}

type streamCall struct {
	Index    int    `json:"index"`
	ID       string `json:"id"`
	Type     string `json:"type"`
	Function struct {
		Name      string `json:"name"`
		Arguments string `json:"arguments"`
	} `json:"function"`
}

// Call is a finished tool call.
type Call struct {
	ID        string
	Name      string
	Arguments string
}

// Assemble returns the calls in a streamed reply.
func Assemble(body io.Reader) ([]Call, error) {
	var calls []Call
	sc := bufio.NewScanner(body)
	for sc.Scan() {
		payload, found := bytes.CutPrefix(sc.Bytes(), []byte("data: "))
		if !found {
			continue
		}
		if string(payload) == "[DONE]" {
			break
		}
		var chunk streamChunk
		if err := json.Unmarshal(payload, &chunk); err != nil {
			return nil, err
		}
		for _, choice := range chunk.Choices {
			for _, tc := range choice.Delta.ToolCalls {
				for tc.Index >= len(calls) {
					calls = append(calls, Call{})
				}
				call := &calls[tc.Index]
				if tc.ID != "" {
					call.ID = tc.ID
				}
				if tc.Function.Name != "" {
					call.Name = tc.Function.Name
				}
				call.Arguments += tc.Function.Arguments // want `unsafeindex: tc\.Index subscripts calls with no bounds`
			}
		}
	}
	return calls, sc.Err()
}
