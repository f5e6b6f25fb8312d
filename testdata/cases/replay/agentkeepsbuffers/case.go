package agentkeepsbuffers

import (
	"context"
	"errors"
	"io"
	"maps"
	"slices"

	openai "github.com/sashabaranov/go-openai"
)

type Agent struct {
	client  *openai.Client
	partial map[int]openai.ToolCall
}

func New(client *openai.Client) *Agent {
	return &Agent{client: client, partial: map[int]openai.ToolCall{}}
}

func (a *Agent) Step(ctx context.Context, history []openai.ChatCompletionMessage) ([]openai.ToolCall, error) {
	stream, err := a.client.CreateChatCompletionStream(ctx, openai.ChatCompletionRequest{Model: openai.GPT4o, Messages: history})
	if err != nil {
		return nil, err
	}
	defer stream.Close()
	for {
		resp, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		for _, choice := range resp.Choices {
			for i, tc := range choice.Delta.ToolCalls {
				if tc.Index != nil {
					i = *tc.Index
				}
				if have, ok := a.partial[i]; ok {
					have.Function.Arguments += tc.Function.Arguments // want `replay: a\.partial is never reset`
					a.partial[i] = have
				} else {
					a.partial[i] = tc
				}
			}
		}
	}
	var calls []openai.ToolCall
	for _, i := range slices.Sorted(maps.Keys(a.partial)) {
		calls = append(calls, a.partial[i])
	}
	return calls, nil
}
