package accessorhead

import (
	"bufio"
	"encoding/json"
	"io"
	"strings"
)

type Chunk struct {
	Choices []Choice `json:"choices"`
}

type Choice struct {
	Delta        Delta  `json:"delta"`
	FinishReason string `json:"finish_reason"`
}

type Delta struct {
	Content   string      `json:"content"`
	ToolCalls []CallDelta `json:"tool_calls"`
}

type CallDelta struct {
	Index    int    `json:"index"`
	ID       string `json:"id"`
	Function struct {
		Name      string `json:"name"`
		Arguments string `json:"arguments"`
	} `json:"function"`
}

type Call struct {
	ID        string
	Name      string
	Arguments string
}

func (c *Chunk) toolCall() (CallDelta, bool) {
	if len(c.Choices) == 0 || len(c.Choices[0].Delta.ToolCalls) == 0 {
		return CallDelta{}, false
	}
	return c.Choices[0].Delta.ToolCalls[0], true // want `firstonly: only element 0 of c\.Choices\[0\]\.Delta\.ToolCalls is read`
}

func Collect(body io.Reader) ([]*Call, error) {
	var calls []*Call
	slots := map[int]*Call{}
	scanner := bufio.NewScanner(body)
	for scanner.Scan() {
		data, ok := strings.CutPrefix(scanner.Text(), "data: ")
		if !ok || data == "[DONE]" {
			continue
		}
		var ev Chunk
		if err := json.Unmarshal([]byte(data), &ev); err != nil {
			return nil, err
		}
		d, ok := ev.toolCall()
		if !ok {
			continue
		}
		call := slots[d.Index]
		if call == nil {
			call = &Call{ID: d.ID, Name: d.Function.Name}
			slots[d.Index] = call
			calls = append(calls, call)
		}
		call.Arguments += d.Function.Arguments
	}
	return calls, scanner.Err()
}
