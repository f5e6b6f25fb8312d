package doneappended

import (
	"fmt"
	"io"

	openai "github.com/sashabaranov/go-openai"
)

// FunctionCall is a finished tool call.
type FunctionCall struct {
	CallID    string
	Name      string
	Arguments string
}

type output struct {
	calls    []*FunctionCall
	byOutput map[int]*FunctionCall
}

func (o *output) handle(ev openai.ResponseStreamEvent) {
	switch ev.Type {
	case openai.ResponseStreamEventOutputItemAdded:
		if ev.Item != nil && ev.Item.Type == "function_call" {
			call := &FunctionCall{CallID: ev.Item.CallID, Name: ev.Item.Name}
			o.byOutput[ev.OutputIndex] = call
			o.calls = append(o.calls, call)
		}
	case openai.ResponseStreamEventFunctionArgumentsDelta:
		if call := o.byOutput[ev.OutputIndex]; call != nil {
			call.Arguments += ev.Delta
		}
	case openai.ResponseStreamEventFunctionArgumentsDone:
		if call := o.byOutput[ev.OutputIndex]; call != nil {
			call.Arguments += ev.Arguments // want `replay: ev\.Arguments is the whole of the arguments, and is appended after their fragments`
		}
	}
}

// Collect returns the function calls in a Responses stream.
func Collect(stream *openai.ResponseStream) ([]*FunctionCall, error) {
	o := output{byOutput: map[int]*FunctionCall{}}
	for {
		ev, err := stream.Recv()
		if err == io.EOF {
			break
		} else if err != nil {
			return nil, fmt.Errorf("receive: %w", err)
		}
		o.handle(ev)
	}
	return o.calls, nil
}
