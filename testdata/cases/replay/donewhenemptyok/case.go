package donewhenemptyok

import (
	"errors"
	"io"
	"strings"

	openai "github.com/sashabaranov/go-openai"
)

// Call is a finished tool call.
type Call struct{ ID, Name, Args string }

type pending struct {
	callID, name string
	text         strings.Builder
}

// Collect joins the function calls of a Responses stream.
func Collect(stream *openai.ResponseStream) ([]Call, error) {
	items := map[string]*pending{}
	var calls []Call
	for {
		resp, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		p := items[resp.ItemID]
		switch resp.Type {
		case "response.output_item.added":
			if resp.Item.Type == "function_call" {
				items[resp.Item.ID] = &pending{callID: resp.Item.CallID, name: resp.Item.Name}
			}
		case "response.function_call_arguments.delta":
			if p != nil {
				p.text.WriteString(resp.Delta)
			}
		case "response.function_call_arguments.done":
			if p == nil {
				continue
			}
			if p.text.Len() == 0 {
				p.text.WriteString(resp.Arguments)
			}
			calls = append(calls, Call{ID: p.callID, Name: p.name, Args: p.text.String()})
		}
	}
	return calls, nil
}
