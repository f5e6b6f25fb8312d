// Package direct has a consumer that calls the producer's own code, in the same package.
package direct

import (
	"net/http"

	"example.com/witness/wire"
)

type Event struct {
	Slot           int
	ID, Name, Args string
	Whole          []wire.Call
}

type Client struct{ http *http.Client }

func (c *Client) Stream(url string) <-chan Event { return open(c.http, url) }

func open(client *http.Client, url string) <-chan Event {
	events := make(chan Event)
	go func() {
		defer close(events)
		response, err := client.Get(url)
		if err != nil {
			return
		}
		slots := wire.Slots{}
		for chunk := range wire.Events[wire.Chunk](response.Body) {
			for _, choice := range chunk.Choices {
				for _, tc := range choice.Delta.ToolCalls {
					slots.Add(tc)
					events <- Event{Slot: tc.Index, ID: tc.ID, Name: tc.Function.Name, Args: tc.Function.Arguments}
				}
			}
		}
		events <- Event{Whole: slots.Calls()}
	}()
	return events
}

func KeepsTheFirst(client *http.Client, url string) (toolCalls []wire.Call) {
	for event := range open(client, url) {
		if len(event.Whole) > 0 {
			toolCalls = append(toolCalls, event.Whole[0]) // want lostcall two-calls
		}
	}
	return toolCalls
}
