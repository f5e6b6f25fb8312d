package nameconcat

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"maps"
	"slices"
)

type update struct {
	Choices []struct {
		Delta struct {
			Content   string       `json:"content"`
			ToolCalls []updateCall `json:"tool_calls"`
		} `json:"delta"`
		FinishReason string `json:"finish_reason"`
	} `json:"choices"`
}

type updateCall struct {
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

type buffers struct {
	id         string
	name, args bytes.Buffer
}

// Read returns the calls in a streamed reply.
func Read(body io.Reader) ([]Call, error) {
	open := map[int]*buffers{}
	scanner := bufio.NewScanner(body)
	for scanner.Scan() {
		payload, found := bytes.CutPrefix(scanner.Bytes(), []byte("data: "))
		if !found {
			continue
		}
		if string(payload) == "[DONE]" {
			break
		}
		var u update
		if err := json.Unmarshal(payload, &u); err != nil {
			return nil, err
		}
		for _, choice := range u.Choices {
			for _, uc := range choice.Delta.ToolCalls {
				b, ok := open[uc.Index]
				if !ok {
					b = &buffers{id: uc.ID}
					open[uc.Index] = b
				}
				b.name.WriteString(uc.Function.Name) // want `replay: uc\.Function\.Name is appended to the name`
				b.args.WriteString(uc.Function.Arguments)
			}
		}
	}
	if err := scanner.Err(); err != nil {
		return nil, err
	}
	var calls []Call
	for _, i := range slices.Sorted(maps.Keys(open)) {
		b := open[i]
		calls = append(calls, Call{ID: b.id, Name: b.name.String(), Arguments: b.args.String()})
	}
	return calls, nil
}
