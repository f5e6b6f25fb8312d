package createdhelperok

import (
	"errors"
	"io"

	openai "github.com/sashabaranov/go-openai"
)

// Buffer joins fragments.
type Buffer struct {
	byIndex map[int]*openai.ToolCall
	Calls   []*openai.ToolCall
}

func indexOr(p *int, fallback int) int {
	if p == nil {
		return fallback
	}
	return *p
}

func (b *Buffer) ensure(key int, seed openai.ToolCall) (slot *openai.ToolCall, created bool) {
	if slot = b.byIndex[key]; slot != nil {
		return slot, false
	}
	if b.byIndex == nil {
		b.byIndex = map[int]*openai.ToolCall{}
	}
	b.byIndex[key] = &seed
	b.Calls = append(b.Calls, &seed)
	return &seed, true
}

// Drain reads the stream into b.
func (b *Buffer) Drain(stream *openai.ChatCompletionStream) error {
	for {
		resp, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return err
		}
		for _, choice := range resp.Choices {
			for pos, tc := range choice.Delta.ToolCalls {
				slot, created := b.ensure(indexOr(tc.Index, pos), tc)
				if created {
					continue
				}
				slot.Function.Arguments += tc.Function.Arguments
			}
		}
	}
	return nil
}
