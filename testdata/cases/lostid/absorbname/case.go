package absorbname

import (
	"bufio"
	"encoding/json"
	"io"
	"strings"
)

type streamResponse struct {
	Choices []struct {
		Delta struct {
			ToolCalls []struct {
				Index    int    `json:"index"`
				ID       string `json:"id"`
				Function struct {
					Name      string `json:"name"`
					Arguments string `json:"arguments"`
				} `json:"function"`
			} `json:"tool_calls"`
		} `json:"delta"`
	} `json:"choices"`
}

type Partial struct {
	ID, Tool string
	text     strings.Builder
}

func (p *Partial) Input() string { return p.text.String() }

func (p *Partial) absorb(id, tool, text string) {
	if len(id) > 0 {
		p.ID = id
	}
	p.Tool = tool // want `lostid: every fragment overwrites p\.Tool, and all but the first have an empty tc\.Function\.Name`
	p.text.WriteString(text)
}

func Read(body io.Reader) ([]*Partial, error) {
	var all []*Partial
	seen := map[int]*Partial{}
	scanner := bufio.NewScanner(body)
	for scanner.Scan() {
		data, ok := strings.CutPrefix(scanner.Text(), "data: ")
		if !ok || data == "[DONE]" {
			continue
		}
		var ev streamResponse
		if err := json.Unmarshal([]byte(data), &ev); err != nil {
			return nil, err
		}
		for _, choice := range ev.Choices {
			for _, tc := range choice.Delta.ToolCalls {
				p := seen[tc.Index]
				if p == nil {
					p = new(Partial)
					seen[tc.Index] = p
					all = append(all, p)
				}
				p.absorb(tc.ID, tc.Function.Name, tc.Function.Arguments)
			}
		}
	}
	return all, scanner.Err()
}
