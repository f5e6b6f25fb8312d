package stampedidok

import (
	"bufio"
	"cmp"
	"encoding/json"
	"io"
	"iter"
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
		Delta struct {
			ToolCalls []fragment `json:"tool_calls"`
		} `json:"delta"`
	} `json:"choices"`
}

// Call is a finished tool call.
type Call struct{ ID, Name, Args string }

func fragments(r io.Reader) iter.Seq2[fragment, error] {
	return func(yield func(fragment, error) bool) {
		ids := map[int]string{}
		sc := bufio.NewScanner(r)
		for sc.Scan() {
			data, ok := strings.CutPrefix(sc.Text(), "data: ")
			if !ok || data == "[DONE]" {
				continue
			}
			var c chunk
			if err := json.Unmarshal([]byte(data), &c); err != nil {
				yield(fragment{}, err)
				return
			}
			for _, choice := range c.Choices {
				for _, f := range choice.Delta.ToolCalls {
					ids[f.Index] = cmp.Or(ids[f.Index], f.ID)
					f.ID = ids[f.Index]
					if !yield(f, nil) {
						return
					}
				}
			}
		}
		if err := sc.Err(); err != nil {
			yield(fragment{}, err)
		}
	}
}

// Read joins the body's tool calls.
func Read(r io.Reader) ([]*Call, error) {
	var calls []*Call
	byID := map[string]*Call{}
	for f, err := range fragments(r) {
		if err != nil {
			return nil, err
		}
		if byID[f.ID] == nil {
			byID[f.ID] = &Call{ID: f.ID, Name: f.Function.Name}
			calls = append(calls, byID[f.ID])
		}
		byID[f.ID].Args += f.Function.Arguments
	}
	return calls, nil
}
