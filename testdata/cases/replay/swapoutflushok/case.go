package swapoutflushok

import (
	"cmp"
	"errors"
	"io"
	"sort"
	"sync"

	openai "github.com/sashabaranov/go-openai"
)

type joiner struct {
	mu    sync.Mutex
	calls map[int]*openai.ToolCall
}

func (j *joiner) add(key int, tc openai.ToolCall) {
	j.mu.Lock()
	defer j.mu.Unlock()
	text := tc.Function.Arguments
	if j.calls[key] == nil {
		tc.Function = openai.FunctionCall{Name: tc.Function.Name}
		j.calls[key] = &tc
	}
	j.calls[key].Function.Arguments += text
}

func (j *joiner) detach() (old map[int]*openai.ToolCall) {
	j.mu.Lock()
	defer j.mu.Unlock()
	old, j.calls = j.calls, map[int]*openai.ToolCall{}
	return old
}

// Pump reports the calls at each finish reason.
func Pump(stream *openai.ChatCompletionStream, emit func(openai.ToolCall)) error {
	j := joiner{calls: map[int]*openai.ToolCall{}}
	for {
		resp, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return err
		}
		for _, choice := range resp.Choices {
			for i, tc := range choice.Delta.ToolCalls {
				j.add(*cmp.Or(tc.Index, &i), tc)
			}
			if choice.FinishReason != "" {
				done := j.detach()
				keys := make([]int, 0, len(done))
				for k := range done {
					keys = append(keys, k)
				}
				sort.Ints(keys)
				for _, k := range keys {
					emit(*done[k])
				}
			}
		}
	}
	return nil
}
