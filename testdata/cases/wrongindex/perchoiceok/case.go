package perchoiceok

import (
	"bufio"
	"encoding/json"
	"io"
	"strings"
)

type fragment struct {
	Index    int    `json:"index"`
	ID       string `json:"id"`
	Function struct {
		Name      string `json:"name"`
		Arguments string `json:"arguments"`
	} `json:"function"`
}

type chunk struct {
	Choices []struct {
		Index int `json:"index"`
		Delta struct {
			ToolCalls []fragment `json:"tool_calls"`
		} `json:"delta"`
	} `json:"choices"`
}

// Call is a finished tool call.
type Call struct{ ID, Name, Args string }

type key struct{ choice, call int }

// Read returns the calls of each choice.
func Read(r io.Reader) (map[int][]*Call, error) {
	byChoice := map[int][]*Call{}
	open := map[key]*Call{}
	sc := bufio.NewScanner(r)
	for sc.Scan() {
		data, ok := strings.CutPrefix(sc.Text(), "data: ")
		if !ok || data == "[DONE]" {
			continue
		}
		var c chunk
		if err := json.Unmarshal([]byte(data), &c); err != nil {
			return nil, err
		}
		for _, choice := range c.Choices {
			for _, f := range choice.Delta.ToolCalls {
				k := key{choice: choice.Index}
				k.call = f.Index
				call, ok := open[k]
				if !ok {
					call = &Call{ID: f.ID, Name: f.Function.Name}
					open[k] = call
					byChoice[choice.Index] = append(byChoice[choice.Index], call)
				}
				call.Args += f.Function.Arguments
			}
		}
	}
	return byChoice, sc.Err()
}
