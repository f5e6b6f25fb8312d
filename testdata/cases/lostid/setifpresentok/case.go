package setifpresentok

import (
	"bufio"
	"encoding/json"
	"io"
	"strings"
)

type fragment struct {
	Index    *int32  `json:"index"`
	ID       *string `json:"id"`
	Function *struct {
		Name      *string `json:"name"`
		Arguments *string `json:"arguments"`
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

func update(dst, src *string) {
	if src == nil || *src == "" {
		return
	}
	*dst = *src
}

func (f *fragment) numbered() bool { return f.Index != nil }

// Read joins the body's tool calls.
func Read(r io.Reader) ([]*Call, error) {
	var calls []*Call
	open := map[int32]*Call{}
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
				key := int32(len(calls))
				if f.numbered() {
					key = *f.Index
				}
				if open[key] == nil {
					open[key] = new(Call)
					calls = append(calls, open[key])
				}
				call := open[key]
				update(&call.ID, f.ID)
				if fn := f.Function; fn != nil {
					update(&call.Name, fn.Name)
					if fn.Arguments != nil {
						call.Args += *fn.Arguments
					}
				}
			}
		}
	}
	return calls, sc.Err()
}
