package geminichunklength

import (
	"cmp"
	"crypto/rand"
	"encoding/json"

	openai "github.com/sashabaranov/go-openai"
)

type GenerateContentResponse struct {
	Candidates []struct {
		Content struct {
			Parts []Part `json:"parts"`
		} `json:"content"`
	} `json:"candidates"`
}

type Part struct {
	Text         string `json:"text"`
	FunctionCall *struct {
		ID   string          `json:"id"`
		Name string          `json:"name"`
		Args json.RawMessage `json:"args"`
	} `json:"functionCall"`
}

func Pipe(in <-chan GenerateContentResponse, send func(openai.ChatCompletionStreamResponse)) {
	for resp := range in {
		if len(resp.Candidates) == 0 {
			continue
		}
		var delta openai.ChatCompletionStreamChoiceDelta
		for _, part := range resp.Candidates[0].Content.Parts {
			delta.Content += part.Text
			fc := part.FunctionCall
			if fc == nil {
				continue
			}
			index := len(delta.ToolCalls)
			delta.ToolCalls = append(delta.ToolCalls, openai.ToolCall{
				Index:    &index, // want `wrongindex: the outgoing index is len\(delta\.ToolCalls\), a count that restarts with each chunk`
				ID:       cmp.Or(fc.ID, "call_"+rand.Text()),
				Type:     openai.ToolTypeFunction,
				Function: openai.FunctionCall{Name: fc.Name, Arguments: string(fc.Args)},
			})
		}
		send(openai.ChatCompletionStreamResponse{Choices: []openai.ChatCompletionStreamChoice{{Delta: delta}}})
	}
}
