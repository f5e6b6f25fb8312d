package heldtillfinishok

import (
	"encoding/json"
	"io"

	openai "github.com/sashabaranov/go-openai"
)

func chunkOf(calls ...openai.ToolCall) Chunk {
	return Chunk{Choices: []openai.ChatCompletionStreamChoice{{Index: 0, Delta: openai.ChatCompletionStreamChoiceDelta{ToolCalls: calls}}}}
}

type Chunk = openai.ChatCompletionStreamResponse
type reply struct {
	Message struct {
		ToolCalls []nativeCall `json:"tool_calls"`
	} `json:"message"`
	Done bool `json:"done"`
}

type nativeCall struct {
	ID       string `json:"id"`
	Function struct {
		Index     int             `json:"index"`
		Name      string          `json:"name"`
		Arguments json.RawMessage `json:"arguments"`
	} `json:"function"`
}

func convert(calls []nativeCall) []openai.ToolCall {
	out := make([]openai.ToolCall, len(calls))
	for i, tc := range calls {
		out[i] = openai.ToolCall{Index: &i, ID: tc.ID, Function: openai.FunctionCall{Name: tc.Function.Name, Arguments: string(tc.Function.Arguments)}}
	}
	return out
}

func Relay(body io.Reader) ([]Chunk, error) {
	var held []nativeCall
	dec := json.NewDecoder(body)
	for {
		var r reply
		if err := dec.Decode(&r); err != nil {
			return nil, err
		}
		held = append(held, r.Message.ToolCalls...)
		if r.Done {
			r.Message.ToolCalls = held
			return []Chunk{chunkOf(convert(r.Message.ToolCalls)...)}, nil
		}
	}
}
