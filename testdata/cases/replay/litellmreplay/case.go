package litellmreplay

import (
	"encoding/json"
	"errors"
	"io"
	"maps"
	"slices"

	openai "github.com/sashabaranov/go-openai"
)

// Tool runs with decoded arguments and returns text for the model.
type Tool func(args map[string]any) string

type gatheredArgs struct {
	ID       string
	Function openai.FunctionCall
}

// Call reads one streamed reply and runs the tools that it asks for.
func Call(stream *openai.ChatCompletionStream, tools map[string]Tool) ([]string, error) {
	gathered := map[int]*gatheredArgs{}
	for {
		resp, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		for _, choice := range resp.Choices {
			for pos, tc := range choice.Delta.ToolCalls {
				index := pos
				if tc.Index != nil {
					index = *tc.Index
				}
				if gathered[index] == nil {
					gathered[index] = &gatheredArgs{}
				}
				entry := gathered[index]
				if tc.ID != "" {
					entry.ID = tc.ID
				}
				if tc.Function.Name != "" {
					entry.Function.Name = tc.Function.Name
				}
				entry.Function.Arguments += tc.Function.Arguments
			}
		}
	}

	var calls []openai.ToolCall
	for _, index := range slices.Sorted(maps.Keys(gathered)) {
		entry := gathered[index]
		calls = append(calls, openai.ToolCall{Index: &index, ID: entry.ID, Function: entry.Function})
	}
	return handleToolCalls(calls, gathered, tools), nil // want `replay: calls was rebuilt from gathered and is added to it again`
}

// handleToolCalls runs each tool once its arguments are complete.
func handleToolCalls(calls []openai.ToolCall, gathered map[int]*gatheredArgs, tools map[string]Tool) []string {
	var results []string
	for _, tc := range calls {
		if tc.Index == nil {
			continue
		}
		entry := gathered[*tc.Index]
		if entry == nil {
			entry = &gatheredArgs{}
			gathered[*tc.Index] = entry
		}
		if tc.ID != "" {
			entry.ID = tc.ID
		}
		if tc.Function.Name != "" {
			entry.Function.Name = tc.Function.Name
		}
		entry.Function.Arguments += tc.Function.Arguments

		var args map[string]any
		if json.Unmarshal([]byte(entry.Function.Arguments), &args) != nil {
			continue
		}
		if tool, ok := tools[entry.Function.Name]; ok {
			results = append(results, tool(args))
		}
	}
	return results
}
