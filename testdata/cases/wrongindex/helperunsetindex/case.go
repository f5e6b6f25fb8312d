package helperunsetindex

import (
	"iter"

	openai "github.com/sashabaranov/go-openai"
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

func toOpenAI(d CallDelta) openai.ToolCall {
	return openai.ToolCall{ // want `wrongindex: ToolCall leaves Index unset`
		ID:       d.ID,
		Type:     openai.ToolTypeFunction,
		Function: openai.FunctionCall{Name: d.Function.Name, Arguments: d.Function.Arguments},
	}
}

func Adapt(upstream <-chan Chunk) iter.Seq[openai.ChatCompletionStreamResponse] {
	return func(yield func(openai.ChatCompletionStreamResponse) bool) {
		for chunk := range upstream {
			resp := openai.ChatCompletionStreamResponse{Object: "chat.completion.chunk"}
			for _, c := range chunk.Choices {
				choice := openai.ChatCompletionStreamChoice{FinishReason: openai.FinishReason(c.FinishReason)}
				choice.Delta.Content = c.Delta.Content
				for _, d := range c.Delta.ToolCalls {
					choice.Delta.ToolCalls = append(choice.Delta.ToolCalls, toOpenAI(d))
				}
				resp.Choices = append(resp.Choices, choice)
			}
			if !yield(resp) {
				return
			}
		}
	}
}
