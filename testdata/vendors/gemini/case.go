package gemini

import (
	"iter"

	"google.golang.org/genai"
)

func Wrong(stream iter.Seq2[*genai.GenerateContentResponse, error]) (map[int]*genai.FunctionCall, error) {
	calls := map[int]*genai.FunctionCall{}
	for chunk, err := range stream {
		if err != nil {
			return nil, err
		}
		for i, part := range chunk.Candidates[0].Content.Parts {
			if part.FunctionCall != nil {
				calls[i] = part.FunctionCall // want `wrongindex: calls is keyed on i, the position in the chunk`
			}
		}
	}
	return calls, nil
}

func Right(stream iter.Seq2[*genai.GenerateContentResponse, error]) (map[int]*genai.FunctionCall, error) {
	calls := map[int]*genai.FunctionCall{}
	for chunk, err := range stream {
		if err != nil {
			return nil, err
		}
		for _, part := range chunk.Candidates[0].Content.Parts {
			if part.FunctionCall != nil {
				calls[len(calls)] = part.FunctionCall
			}
		}
	}
	return calls, nil
}
