// Package reach has code to which the stream comes, or from which the calls leave, by a less usual way.
package reach

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"

	"example.com/witness/wire"
)

type Client struct {
	api interface {
		Post(path string, into any) error
	}
}

// Posts gets its response through a parameter.
func (c *Client) Posts() ([]wire.Call, error) {
	var response *http.Response
	if err := c.api.Post("chat", &response); err != nil {
		return nil, err
	}
	slots := wire.Slots{}
	for chunk := range wire.Events[wire.Chunk](response.Body) {
		for _, choice := range chunk.Choices {
			for _, tc := range choice.Delta.ToolCalls {
				slots.Add(tc)
			}
		}
	}
	return slots.Calls(), nil
}

// A TextStream gives text as it comes, and the calls when it is over.
type TextStream struct {
	text  chan string
	slots wire.Slots
}

func (s *TextStream) Text() <-chan string    { return s.text }
func (s *TextStream) ToolCalls() []wire.Call { return s.slots.Calls() }

func (c *Client) KeepsCalls(body io.Reader) *TextStream {
	s := &TextStream{make(chan string), wire.Slots{}}
	go func() {
		defer close(s.text)
		for chunk := range wire.Events[wire.Chunk](body) {
			for _, choice := range chunk.Choices {
				s.text <- choice.Delta.Content
				for _, tc := range choice.Delta.ToolCalls {
					s.slots.Add(tc)
				}
			}
		}
	}()
	return s
}

// A Puller asks for its channel again at each event.
type Puller struct {
	source interface{ Events() <-chan wire.Chunk }
}

func (p *Puller) Recv() ([]wire.ToolCall, error) {
	for chunk := range p.source.Events() {
		for _, choice := range chunk.Choices {
			return choice.Delta.ToolCalls, nil
		}
	}
	return nil, io.EOF
}

// Translate keeps its state in a variable of the caller's, and is also given the request.
func Translate(requestJSON, rawJSON []byte, state *any) (calls []wire.Call) {
	if *state == nil {
		*state = new(int)
	}
	var chunk wire.Generated
	if json.Unmarshal(rawJSON, &chunk) != nil {
		return nil
	}
	for _, part := range chunk.Candidates[0].Content.Parts {
		if call := part.FunctionCall; call != nil {
			count := (*state).(*int)
			*count++
			calls = append(calls, wire.Call{ID: fmt.Sprint("call_", *count), Name: call.Name, Arguments: string(call.Args)})
		}
	}
	return calls
}

// TranslateNonStream has the same signature, and counts rightly for a whole reply.
func TranslateNonStream(requestJSON, rawJSON []byte, state *any) []wire.Call {
	*state = nil
	return Translate(requestJSON, rawJSON, state)
}

// ByItemID never reads a call_id.
func ByItemID(body io.Reader) (calls []wire.Call) {
	type event struct {
		Type, Delta string
		Item        struct{ Type, Name string }
	}
	for e := range wire.Events[event](body) {
		switch e.Type {
		case "response.output_item.added":
			if e.Item.Type == "function_call" {
				calls = append(calls, wire.Call{Name: e.Item.Name}) // want lostid one-call
			}
		case "response.function_call_arguments.delta":
			calls[len(calls)-1].Arguments += e.Delta
		}
	}
	return calls
}
