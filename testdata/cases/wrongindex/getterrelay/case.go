package getterrelay

import (
	"io"
	"strings"
)

type Chunk struct {
	Choices []*Choice `json:"choices"`
}

type Choice struct {
	Delta *Delta `json:"delta"`
}

type Delta struct {
	ToolCalls []*ToolCall `json:"tool_calls"`
}

type ToolCall struct {
	Index    int32    `json:"index"`
	Id       string   `json:"id,omitempty"`
	Function Function `json:"function"`
}

type Function struct {
	Name      string `json:"name,omitempty"`
	Arguments string `json:"arguments"`
}

func (x *Choice) GetDelta() *Delta { return x.Delta }

func (x *ToolCall) GetId() string { return x.Id }

func (x *ToolCall) GetIndex() int32 { return x.Index }

func (x *Delta) GetToolCalls() []*ToolCall {
	if x == nil {
		return nil
	}
	return x.ToolCalls
}

func Relay(recv func() (*Chunk, error), send func(*Chunk), prefix string) error {
	for {
		in, err := recv()
		if err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
		for _, choice := range in.Choices {
			delta := &Delta{}
			for i, tc := range choice.GetDelta().GetToolCalls() {
				delta.ToolCalls = append(delta.ToolCalls, &ToolCall{
					Index:    int32(i), // want `wrongindex: the outgoing index is i, the position in the chunk`
					Id:       tc.GetId(),
					Function: Function{Name: strings.TrimPrefix(tc.Function.Name, prefix), Arguments: tc.Function.Arguments},
				})
			}
			send(&Chunk{Choices: []*Choice{{Delta: delta}}})
		}
	}
}
