package summarythroughpush

import (
	"errors"
	"io"
	"maps"
	"slices"

	openai "github.com/sashabaranov/go-openai"
)

type Recorder struct {
	Notify func(openai.ChatCompletionStreamChoiceDelta)
	calls  map[int]openai.ToolCall
}

func (r *Recorder) publish(delta openai.ChatCompletionStreamChoiceDelta) {
	for i, tc := range delta.ToolCalls {
		if tc.Index != nil {
			i = *tc.Index
		}
		if have, ok := r.calls[i]; ok {
			have.Function.Arguments += tc.Function.Arguments
			tc = have
		}
		r.calls[i] = tc
	}
	if r.Notify != nil {
		r.Notify(delta)
	}
}

func (r *Recorder) snapshot() (calls []openai.ToolCall) {
	for _, i := range slices.Sorted(maps.Keys(r.calls)) {
		calls = append(calls, r.calls[i])
	}
	return calls
}

func (r *Recorder) Record(stream *openai.ChatCompletionStream) ([]openai.ToolCall, error) {
	r.calls = map[int]openai.ToolCall{}
	for {
		resp, err := stream.Recv()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, err
		}
		for _, choice := range resp.Choices {
			r.publish(choice.Delta)
		}
	}
	r.publish(openai.ChatCompletionStreamChoiceDelta{Role: "assistant", ToolCalls: r.snapshot()}) // want `replay: calls was rebuilt from r\.calls and is added to it again`
	return r.snapshot(), nil
}
