package popheadok

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"slices"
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

// Reader yields one fragment at a time.
type Reader struct {
	lines *bufio.Scanner
	queue []fragment
}

func (r *Reader) next() (fragment, error) {
	for len(r.queue) == 0 {
		if !r.lines.Scan() {
			return fragment{}, cmp.Or(r.lines.Err(), io.EOF)
		}
		data, ok := bytes.CutPrefix(r.lines.Bytes(), []byte("data: "))
		if !ok || string(data) == "[DONE]" {
			continue
		}
		var c chunk
		if err := json.Unmarshal(data, &c); err != nil {
			return fragment{}, err
		}
		if len(c.Choices) > 0 {
			r.queue = c.Choices[0].Delta.ToolCalls
		}
	}
	head := r.queue[0]
	r.queue = r.queue[1:]
	return head, nil
}

// Read joins the body's tool calls.
func Read(body io.Reader) ([]Call, error) {
	r := Reader{lines: bufio.NewScanner(body)}
	var calls []Call
	var indexes []int
	for {
		f, err := r.next()
		if err == io.EOF {
			return calls, nil
		} else if err != nil {
			return nil, err
		}
		at := slices.Index(indexes, f.Index)
		if at < 0 {
			at = len(calls)
			indexes = append(indexes, f.Index)
			calls = append(calls, Call{ID: f.ID, Name: f.Function.Name})
		}
		calls[at].Args += f.Function.Arguments
	}
}
