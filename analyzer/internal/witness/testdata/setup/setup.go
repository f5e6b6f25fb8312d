// Package setup reads streams behind set-ups that made-up arguments do not get through.
package setup

import (
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"

	"example.com/witness/wire"
)

type Client struct {
	http   *http.Client
	models []string
}

func token() (string, error) {
	for _, line := range strings.Fields("") {
		return line, nil
	}
	return "", errors.New("not logged in")
}

func (c *Client) model() string { return c.models[0] }

func (c *Client) open() (*http.Response, error) {
	key, err := token()
	if err != nil {
		return nil, err
	}
	return c.http.Get("https://example.com/" + c.model() + key)
}

func (c *Client) InOrder() (calls []wire.Call) {
	response, err := c.open()
	if err != nil {
		return nil
	}
	slots := wire.Slots{}
	for chunk := range wire.Events[wire.Chunk](response.Body) {
		for _, choice := range chunk.Choices {
			for _, tc := range choice.Delta.ToolCalls {
				slots.Add(tc)
			}
		}
	}
	return slots.Calls()
}

func (c *Client) InAnyOrder() (calls []wire.Call) {
	response, err := c.open()
	if err != nil {
		return nil
	}
	slots := wire.Slots{}
	for chunk := range wire.Events[wire.Chunk](response.Body) {
		for _, choice := range chunk.Choices {
			for _, tc := range choice.Delta.ToolCalls {
				slots.Add(tc)
			}
		}
	}
	for _, call := range slots { // want flushorder two-calls
		calls = append(calls, *call)
	}
	return calls
}

// CopiesBuilders does not panic: the copy is always in the same variable.
func CopiesBuilders(chunks []wire.Chunk) (calls []wire.Call) {
	slots, texts := wire.Slots{}, map[int]strings.Builder{}
	for _, chunk := range chunks {
		for _, choice := range chunk.Choices {
			for _, tc := range choice.Delta.ToolCalls {
				text := texts[tc.Index]
				text.WriteString(tc.Function.Arguments)
				texts[tc.Index] = text
				slots.Add(tc)
				slots[tc.Index].Arguments = text.String()
			}
		}
	}
	return slots.Calls()
}

func WaitsForErrors(chunks <-chan wire.Chunk, failures <-chan error) ([]wire.Call, error) {
	slots := wire.Slots{}
	for chunk := range chunks {
		for _, choice := range chunk.Choices {
			for _, tc := range choice.Delta.ToolCalls {
				slots.Add(tc)
			}
		}
	}
	return slots.Calls(), <-failures
}

func (c *Client) NeedsAMessage(baseURL string, history []wire.Message) []wire.Call {
	address, err := url.Parse(baseURL)
	if err != nil || address.Host == "" {
		return nil
	}
	response, err := c.http.Get(baseURL + history[len(history)-1].Content)
	if err != nil {
		return nil
	}
	slots := wire.Slots{}
	for chunk := range wire.Events[wire.Chunk](response.Body) {
		for _, choice := range chunk.Choices {
			for _, tc := range choice.Delta.ToolCalls {
				slots.Add(tc)
			}
		}
	}
	return slots.Calls()
}

// StopsWithEOF gets its own error back, and takes it for the end.
func StopsWithEOF(each func(func(wire.Chunk) error) error) ([]wire.Call, error) {
	slots := wire.Slots{}
	err := each(func(chunk wire.Chunk) error {
		for _, choice := range chunk.Choices {
			for _, tc := range choice.Delta.ToolCalls {
				slots.Add(tc)
			}
			if choice.FinishReason != "" {
				return io.EOF
			}
		}
		return nil
	})
	if err != io.EOF {
		return nil, errors.New("no finish reason")
	}
	return slots.Calls(), nil
}
