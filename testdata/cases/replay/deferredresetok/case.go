package deferredresetok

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
		Delta struct {
			ToolCalls []fragment `json:"tool_calls"`
		} `json:"delta"`
	} `json:"choices"`
}

// Call is a finished tool call.
type Call struct{ ID, Name, Args string }

// Session reads one reply per turn.
type Session struct {
	pending map[int]*Call
	order   []int
}

func (s *Session) endTurn() {
	clear(s.pending)
	s.order = s.order[:0]
}

func (s *Session) take(f fragment) {
	if s.pending[f.Index] == nil {
		s.pending[f.Index] = &Call{ID: f.ID, Name: f.Function.Name}
		s.order = append(s.order, f.Index)
	}
	s.pending[f.Index].Args += f.Function.Arguments
}

func (s *Session) turn(r io.Reader) ([]Call, error) {
	defer s.endTurn()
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
				s.take(f)
			}
		}
	}
	var calls []Call
	for _, k := range s.order {
		calls = append(calls, *s.pending[k])
	}
	return calls, sc.Err()
}

// Run returns the calls of each reply.
func Run(replies ...io.Reader) ([][]Call, error) {
	s := &Session{pending: map[int]*Call{}}
	var turns [][]Call
	for _, reply := range replies {
		calls, err := s.turn(reply)
		if err != nil {
			return nil, err
		}
		turns = append(turns, calls)
	}
	return turns, nil
}
