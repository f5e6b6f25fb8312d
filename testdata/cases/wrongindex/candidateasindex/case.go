package candidateasindex

import (
	"encoding/json"

	openai "github.com/sashabaranov/go-openai"
)

type geminiChunk struct {
	Candidates []candidate `json:"candidates"`
}

type candidate struct {
	Index   int `json:"index"`
	Content struct {
		Parts []struct {
			Text         string        `json:"text"`
			FunctionCall *functionCall `json:"functionCall"`
		} `json:"parts"`
	} `json:"content"`
}

type functionCall struct {
	ID   string          `json:"id"`
	Name string          `json:"name"`
	Args json.RawMessage `json:"args"`
}

func toOpenAI(in geminiChunk) openai.ChatCompletionStreamResponse {
	out := openai.ChatCompletionStreamResponse{Object: "chat.completion.chunk"}
	for _, cand := range in.Candidates {
		choice := openai.ChatCompletionStreamChoice{Index: cand.Index}
		for _, part := range cand.Content.Parts {
			choice.Delta.Content += part.Text
			if fc := part.FunctionCall; fc != nil {
				choice.Delta.ToolCalls = append(choice.Delta.ToolCalls, openai.ToolCall{
					Index:    &cand.Index, // want `wrongindex: the outgoing index is cand\.Index, the index of the choice`
					ID:       fc.ID,
					Type:     openai.ToolTypeFunction,
					Function: openai.FunctionCall{Name: fc.Name, Arguments: string(fc.Args)},
				})
			}
		}
		out.Choices = append(out.Choices, choice)
	}
	return out
}
