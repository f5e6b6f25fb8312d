package guardedbyarguments

import (
	"errors"
	"io"
)

type Chunk struct {
	Choices []Choice `json:"choices"`
}

type Choice struct {
	Delta        Delta  `json:"delta"`
	FinishReason string `json:"finish_reason"`
}

type Delta struct {
	Content   string      `json:"content"`
	ToolCalls []CallDelta `json:"tool_calls"`
}

type CallDelta struct {
	Index    int    `json:"index"`
	ID       string `json:"id"`
	Function struct {
		Name      string `json:"name"`
		Arguments string `json:"arguments"`
	} `json:"function"`
}

type header struct{ ID, Name string }

type Call struct {
	header
	Args []byte
}

type Stream interface{ Recv() (Chunk, error) }

func Receive(stream Stream) (map[int]*Call, error) {
	calls := map[int]*Call{}
	for {
		resp, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		for _, choice := range resp.Choices {
			for _, d := range choice.Delta.ToolCalls {
				c, ok := calls[d.Index]
				if !ok {
					c = &Call{header: header{ID: d.ID, Name: d.Function.Name}}
					calls[d.Index] = c
				}
				if d.Function.Arguments != "" {
					c.ID = d.ID // want `lostid: every fragment overwrites c\.ID, and all but the first have an empty d\.ID`
					c.Args = append(c.Args, d.Function.Arguments...)
				}
			}
		}
	}
	return calls, nil
}
