package choiceindex

import (
	"context"

	openai "github.com/sashabaranov/go-openai"
)

// Ask sends one question, and reads the streamed reply.
func Ask(ctx context.Context, key, model, question string) (openai.ChatCompletionMessage, error) {
	stream, err := openai.NewClient(key).CreateChatCompletionStream(ctx, openai.ChatCompletionRequest{
		Model:    model,
		Messages: []openai.ChatCompletionMessage{{Role: openai.ChatMessageRoleUser, Content: question}},
	})
	if err != nil {
		return openai.ChatCompletionMessage{}, err
	}
	defer stream.Close()
	return Reply(stream)
}
