package startoverwritesok

import (
	"bufio"
	"cmp"
	"encoding/json"
	"io"
	"strings"
)

type event struct {
	Type  string `json:"type"`
	Index int    `json:"index"`
	Block block  `json:"content_block"`
	Delta struct {
		Type        string `json:"type"`
		Text        string `json:"text"`
		PartialJSON string `json:"partial_json"`
	} `json:"delta"`
}

type block struct {
	Type  string          `json:"type"`
	ID    string          `json:"id"`
	Name  string          `json:"name"`
	Input json.RawMessage `json:"input"`
}

type Call struct {
	ID        string
	Name      string
	Arguments string
}

type Agent struct{ blocks map[int]*Call }

func (a *Agent) turn(body io.Reader) ([]Call, error) {
	var calls []Call
	lines := bufio.NewScanner(body)
	for lines.Scan() {
		data, ok := strings.CutPrefix(lines.Text(), "data: ")
		if !ok || data == "[DONE]" {
			continue
		}
		var ev event
		if err := json.Unmarshal([]byte(data), &ev); err != nil {
			return nil, err
		}
		switch ev.Type {
		case "content_block_start":
			a.blocks[ev.Index] = &Call{ID: ev.Block.ID, Name: ev.Block.Name}
		case "content_block_delta":
			if b := a.blocks[ev.Index]; b != nil {
				b.Arguments += ev.Delta.PartialJSON
			}
		case "content_block_stop":
			if b := a.blocks[ev.Index]; b != nil && b.Name != "" {
				calls = append(calls, Call{ID: b.ID, Name: b.Name, Arguments: cmp.Or(b.Arguments, "{}")})
			}
		}
	}
	return calls, lines.Err()
}

func Run(turns []io.Reader) ([]Call, error) {
	a := Agent{blocks: map[int]*Call{}}
	var all []Call
	for _, body := range turns {
		calls, err := a.turn(body)
		if err != nil {
			return nil, err
		}
		all = append(all, calls...)
	}
	return all, nil
}
