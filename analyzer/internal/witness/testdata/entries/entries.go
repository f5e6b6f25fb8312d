// Package entries makes one mistake behind each way of taking a stream and giving out calls.
package entries

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"

	"example.com/witness/table"
	"example.com/witness/wire"
)

type Client struct {
	http *http.Client
	key  string
}

func (c *Client) Channel(ctx context.Context, url string) (<-chan wire.Call, error) {
	if c.key == "" {
		return nil, errors.New("no key")
	}
	response, err := c.http.Get(url)
	if err != nil || response.StatusCode != http.StatusOK {
		return nil, errors.New("failed")
	}
	out := make(chan wire.Call)
	go func() {
		defer close(out)
		slots := wire.Slots{}
		for chunk := range wire.Events[wire.Chunk](response.Body) {
			for _, choice := range chunk.Choices {
				for _, tc := range choice.Delta.ToolCalls {
					slots.Add(tc)
				}
			}
		}
		for _, call := range slots { // want flushorder two-calls
			select {
			case out <- *call:
			case <-ctx.Done():
			}
		}
	}()
	return out, nil
}

type Source interface{ Recv() (wire.Chunk, error) }

func InAnotherPackage(source Source) (calls []wire.Call) {
	var texts table.Table
	for chunk, err := source.Recv(); err == nil; chunk, err = source.Recv() {
		for _, choice := range chunk.Choices {
			for i, tc := range choice.Delta.ToolCalls {
				if tc.ID != "" {
					calls = append(calls, wire.Call{ID: tc.ID, Name: tc.Function.Name})
				}
				texts.Append(i, tc.Function.Arguments) // want wrongindex two-calls
			}
		}
	}
	for i := range calls {
		calls[i].Arguments = texts.Texts[i]
	}
	return calls
}

type Joiner struct{ slots wire.Slots }

func NewJoiner() *Joiner { return &Joiner{slots: wire.Slots{}} }

func (j *Joiner) AddLine(data []byte) {
	var chunk wire.Chunk
	_ = json.Unmarshal(data, &chunk)
	for _, choice := range chunk.Choices {
		j.add(choice.Delta.ToolCalls)
		j.add(choice.Delta.ToolCalls) // want replay one-call
	}
}

func (j *Joiner) add(fragments []wire.ToolCall) {
	for _, tc := range fragments {
		if j.slots[tc.Index] == nil {
			j.slots[tc.Index] = &wire.Call{ID: tc.ID, Name: tc.Function.Name}
		}
		j.slots[tc.Index].Arguments += tc.Function.Arguments
	}
}

func (j *Joiner) Calls() []wire.Call { return j.slots.Calls() }

func NoID(chunks []wire.Chunk) (calls []wire.Call) {
	for _, chunk := range chunks {
		for _, choice := range chunk.Choices {
			for _, tc := range choice.Delta.ToolCalls {
				if tc.Function.Name != "" {
					calls = append(calls, wire.Call{Name: tc.Function.Name}) // want lostid one-call
				}
				calls[len(calls)-1].Arguments += tc.Function.Arguments
			}
		}
	}
	return calls
}
