package normalisedagain

import (
	"errors"
	"io"
	"maps"
	"slices"

	openai "github.com/sashabaranov/go-openai"
)

func merge(state map[int]*openai.ToolCall, parts []openai.ToolCall) {
	for i, p := range parts {
		if p.Index != nil {
			i = *p.Index
		}
		if state[i] == nil {
			state[i] = &openai.ToolCall{Index: &i, ID: p.ID, Type: p.Type, Function: openai.FunctionCall{Name: p.Function.Name}}
		}
		state[i].Function.Arguments += p.Function.Arguments
	}
}

func snapshot(state map[int]*openai.ToolCall) []openai.ToolCall {
	var calls []openai.ToolCall
	for _, i := range slices.Sorted(maps.Keys(state)) {
		calls = append(calls, *state[i])
	}
	return calls
}

func finish(state map[int]*openai.ToolCall, calls []openai.ToolCall) []openai.ToolCall {
	merge(state, calls)
	return slices.DeleteFunc(snapshot(state), func(c openai.ToolCall) bool { return c.Function.Name == "" })
}

func Complete(stream *openai.ChatCompletionStream) ([]openai.ToolCall, error) {
	state := map[int]*openai.ToolCall{}
	for {
		resp, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		for _, choice := range resp.Choices {
			merge(state, choice.Delta.ToolCalls)
		}
	}
	calls := snapshot(state)
	return finish(state, calls), nil // want `replay: calls was rebuilt from state and is added to it again`
}
