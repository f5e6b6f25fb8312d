package stalefield

import (
	"bufio"
	"encoding/json"
	"io"
	"maps"
	"slices"
	"strings"
)

type chatFragment struct {
	Index    int    `json:"index"`
	ID       string `json:"id"`
	Function struct {
		Name      string `json:"name"`
		Arguments string `json:"arguments"`
	} `json:"function"`
}

type chatEvent struct {
	Choices []struct {
		Delta struct {
			Content   string         `json:"content"`
			ToolCalls []chatFragment `json:"tool_calls"`
		} `json:"delta"`
		FinishReason string `json:"finish_reason"`
	} `json:"choices"`
}

// Call is a finished tool call.
type Call struct {
	ID        string
	Name      string
	Arguments string
}

// Fetcher gets one reply, opening it again if it breaks off.
type Fetcher struct {
	Open  func() (io.Reader, error)
	calls map[int]Call
}

// Fetch returns the reply's calls.
func (f *Fetcher) Fetch(tries int) ([]Call, error) {
	f.calls = make(map[int]Call)
	var err error
	for range tries {
		var body io.Reader
		if body, err = f.Open(); err != nil {
			continue
		}
		if err = f.consume(body); err == nil {
			break
		}
	}
	if err != nil {
		return nil, err
	}
	var out []Call
	for _, i := range slices.Sorted(maps.Keys(f.calls)) {
		out = append(out, f.calls[i])
	}
	return out, nil
}

func (f *Fetcher) consume(body io.Reader) error {
	sc := bufio.NewScanner(body)
	for sc.Scan() {
		data, ok := strings.CutPrefix(sc.Text(), "data: ")
		if !ok || data == "[DONE]" {
			continue
		}
		var event chatEvent
		if err := json.Unmarshal([]byte(data), &event); err != nil {
			return err
		}
		for _, choice := range event.Choices {
			for _, frag := range choice.Delta.ToolCalls {
				call := f.calls[frag.Index]
				if frag.ID != "" {
					call.ID = frag.ID
				}
				if frag.Function.Name != "" {
					call.Name = frag.Function.Name
				}
				call.Arguments += frag.Function.Arguments // want `replay: f\.calls is not reset when the loop on line \d+ opens another stream`
				f.calls[frag.Index] = call
			}
		}
	}
	return sc.Err()
}
