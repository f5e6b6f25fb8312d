package collectthenmergeok

import (
	"bufio"
	"cmp"
	"encoding/json"
	"io"
	"slices"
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

func merge(pieces []fragment) []Call {
	slices.SortStableFunc(pieces, func(a, b fragment) int { return cmp.Compare(a.Index, b.Index) })
	var calls []Call
	for i, p := range pieces {
		if i == 0 || pieces[i-1].Index != p.Index {
			calls = append(calls, Call{ID: p.ID, Name: p.Function.Name})
		}
		calls[len(calls)-1].Args += p.Function.Arguments
	}
	return calls
}

// Read joins the body's tool calls.
func Read(r io.Reader) ([]Call, error) {
	var toolCalls []fragment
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
			toolCalls = append(toolCalls, choice.Delta.ToolCalls...)
		}
	}
	return merge(toolCalls), sc.Err()
}
