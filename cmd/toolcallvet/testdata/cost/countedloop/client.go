package countedloop

import (
	"context"

	"github.com/openai/openai-go/v3"
)

// Ask sends one question, and reads the streamed reply.
func Ask(ctx context.Context, model, question string) (string, []Request, error) {
	client := openai.NewClient()
	return Drain(client.Chat.Completions.NewStreaming(ctx, openai.ChatCompletionNewParams{
		Model:    model,
		Messages: []openai.ChatCompletionMessageParamUnion{openai.UserMessage(question)},
	}))
}
