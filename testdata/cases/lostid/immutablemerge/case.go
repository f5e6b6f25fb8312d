package immutablemerge

import (
	"bufio"
	"cmp"
	"encoding/json"
	"io"
	"maps"
	"slices"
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

func merge(prev Call, d CallDelta) Call {
	return Call{
		ID:        d.ID, // want `lostid: every fragment overwrites Call\{…\}\.ID, and all but the first have an empty d\.ID`
		Name:      cmp.Or(d.Function.Name, prev.Name),
		Arguments: prev.Arguments + d.Function.Arguments,
	}
}

func Read(body io.Reader) ([]Call, error) {
	state := map[int]Call{}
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
		for _, choice := range ev.Choices {
			for _, d := range choice.Delta.ToolCalls {
				state[d.Index] = merge(state[d.Index], d)
			}
		}
	}
	var calls []Call
	for _, k := range slices.Sorted(maps.Keys(state)) {
		calls = append(calls, state[k])
	}
	return calls, scanner.Err()
}
