package firstelement

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
)

type streamResponse struct {
	Choices []struct {
		Delta struct {
			Content   string           `json:"content"`
			ToolCalls []streamToolCall `json:"tool_calls"`
		} `json:"delta"`
		FinishReason string `json:"finish_reason"`
	} `json:"choices"`
}

type streamToolCall struct {
	Index    int    `json:"index"`
	ID       string `json:"id"`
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

// ReadCalls returns the calls in a streamed reply.
func ReadCalls(body io.Reader) ([]*Call, error) {
	var calls []*Call
	lookup := map[int]*Call{}
	track := func(tc streamToolCall) {
		call, ok := lookup[tc.Index]
		if !ok {
			call = &Call{ID: tc.ID, Name: tc.Function.Name}
			lookup[tc.Index] = call
			calls = append(calls, call)
		}
		call.Arguments += tc.Function.Arguments
	}
	scanner := bufio.NewScanner(body)
	for scanner.Scan() {
		raw, found := bytes.CutPrefix(scanner.Bytes(), []byte("data: "))
		if !found {
			continue
		}
		if string(raw) == "[DONE]" {
			break
		}
		var resp streamResponse
		if err := json.Unmarshal(raw, &resp); err != nil {
			return nil, err
		}
		if len(resp.Choices) > 0 && len(resp.Choices[0].Delta.ToolCalls) > 0 {
			track(resp.Choices[0].Delta.ToolCalls[0]) // want `firstonly: only element 0 of resp\.Choices\[0\]\.Delta\.ToolCalls is read`
		}
	}
	return calls, scanner.Err()
}
