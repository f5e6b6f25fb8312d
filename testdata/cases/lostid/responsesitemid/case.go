package responsesitemid

import (
	"errors"
	"io"

	openai "github.com/sashabaranov/go-openai"
)

// InputItem is an entry of the next request's input.
type InputItem struct {
	Type      string `json:"type"`
	ID        string `json:"id,omitempty"`
	CallID    string `json:"call_id,omitempty"`
	Name      string `json:"name,omitempty"`
	Arguments string `json:"arguments,omitempty"`
}

// FunctionCalls returns the stream's function calls, ready to be sent back.
func FunctionCalls(stream *openai.ResponseStream) ([]InputItem, error) {
	defer stream.Close()
	var items []InputItem
	for {
		event, err := stream.Recv()
		if err != nil {
			if errors.Is(err, io.EOF) {
				break
			}
			return nil, err
		}
		if event.Type != openai.ResponseStreamEventOutputItemDone || event.Item == nil {
			continue
		}
		if item := event.Item; item.Type == "function_call" {
			items = append(items, InputItem{ // want `lostid: the call is rebuilt without item\.CallID`
				Type:      "function_call",
				ID:        item.ID,
				Name:      item.Name,
				Arguments: item.Arguments,
			})
		}
	}
	return items, nil
}
