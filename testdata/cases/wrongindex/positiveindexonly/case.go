package positiveindexonly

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

func (d CallDelta) export() openai.ToolCall {
	tc := openai.ToolCall{ID: d.ID, Type: openai.ToolTypeFunction}
	tc.Function = openai.FunctionCall{Name: d.Function.Name, Arguments: d.Function.Arguments}
	if d.Index > 0 { // want `wrongindex: d\.Index is copied only when it is not 0`
		tc.Index = &d.Index
	}
	return tc
}

func Relay(in <-chan Chunk) iter.Seq[openai.ChatCompletionStreamResponse] {
	return func(yield func(openai.ChatCompletionStreamResponse) bool) {
		for chunk := range in {
			var resp openai.ChatCompletionStreamResponse
			for i, c := range chunk.Choices {
				out := openai.ChatCompletionStreamChoice{Index: i, FinishReason: openai.FinishReason(c.FinishReason)}
				out.Delta.Content = c.Delta.Content
				for _, d := range c.Delta.ToolCalls {
					out.Delta.ToolCalls = append(out.Delta.ToolCalls, d.export())
				}
				resp.Choices = append(resp.Choices, out)
			}
			if !yield(resp) {
				return
			}
		}
	}
}
