package callersortsok

import (
	"bufio"
	"encoding/json"
	"io"
	"sort"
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

// Call is a tool call and its wire index.
type Call struct {
	Seq            int
	ID, Name, Args string
}

type table map[int]*Call

func (t table) values() []Call {
	out := make([]Call, 0, len(t))
	for _, c := range t {
		out = append(out, *c)
	}
	return out
}

type bySeq []Call

func (s bySeq) Len() int           { return len(s) }
func (s bySeq) Less(i, j int) bool { return s[i].Seq < s[j].Seq }
func (s bySeq) Swap(i, j int)      { s[i], s[j] = s[j], s[i] }

// Read joins the body's tool calls.
func Read(r io.Reader) ([]Call, error) {
	t := table{}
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
				if _, ok := t[f.Index]; !ok {
					t[f.Index] = &Call{Seq: f.Index, ID: f.ID, Name: f.Function.Name}
				}
				t[f.Index].Args += f.Function.Arguments
			}
		}
	}
	calls := t.values()
	sort.Sort(bySeq(calls))
	return calls, sc.Err()
}
